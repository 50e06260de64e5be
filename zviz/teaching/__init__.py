"""What is taught, as data: the lesson, the exercises and the glossary."""

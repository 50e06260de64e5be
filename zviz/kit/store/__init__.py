"""What a person has made, which their browser keeps."""

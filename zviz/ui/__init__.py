"""The shell, state and controls, and in web/ the code that runs in the browser."""

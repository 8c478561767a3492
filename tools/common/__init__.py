"""What every command needs: errors, the console, options and files."""

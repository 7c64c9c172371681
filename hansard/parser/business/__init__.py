"""Where the day has got to: its section, item, subject and proposition."""

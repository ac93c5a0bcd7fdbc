"""A subprocess for heavy work, so that numpy, matplotlib and long parses stay out of the bot."""

"""The command line. Each subcommand imports its code only when it runs."""

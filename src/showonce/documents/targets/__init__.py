"""Sheets, calendars and folders as what a job writes into: examined, compared, and added to without loss."""

"""What the applications share: servers, cached builds, databases and cells."""

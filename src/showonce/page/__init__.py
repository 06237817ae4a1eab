"""What a page holds, and how to find things on it. Nothing here talks to a browser."""

"""`showonce mcp`: the programs of a folder as tools for an assistant. Only `server.py` needs the SDK."""

"""The live table: pages drawn on the server, and the routes for programs. It knows no system by name."""

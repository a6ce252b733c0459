"""Generated logs, and a runner that times an audit of them beside a baseline."""

"""Order, teardown, retries and workers. The runner emits events and never prints."""

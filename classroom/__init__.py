from plumbing.forwarding import forward_old_paths

forward_old_paths()

"""Every feature through every interface, beside the peers, with its peak memory."""

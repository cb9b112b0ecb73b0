# Only compiled code uses this layer.

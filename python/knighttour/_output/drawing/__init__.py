"""Pictures. `scene` lays a tour out as plain shapes, which `svg` and `raster` draw."""

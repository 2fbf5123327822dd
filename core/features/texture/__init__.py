"""Gray-level co-occurrence matrix (GLCM) textures."""

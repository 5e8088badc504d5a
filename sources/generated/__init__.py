"""A built-in set of 32x32 drawings, so that every image lesson works without a download."""

from .pictures import CLASS_NAMES, facing_images, generated_images

__all__ = ["CLASS_NAMES", "facing_images", "generated_images"]

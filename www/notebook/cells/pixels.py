def pixels(images):
    return images / 255

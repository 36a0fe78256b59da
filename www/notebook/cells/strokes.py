from scipy import ndimage


def strokes(images):
    side = round(images.shape[1] ** 0.5)
    y, x = np.mgrid[:side, :side]
    pool = np.exp(-((np.arange(side) - np.arange(1.5, side, 4)[:, None]) ** 2) / 8)
    features = []
    for ink in images.reshape(-1, side, side) / 255:
        if not ink.any():
            features.append(np.zeros(588))
            continue
        cy, cx = ndimage.center_of_mass(ink)
        (width, both), (_, height) = np.cov(x.ravel(), y.ravel(), aweights=ink.ravel(), bias=True)
        slant = both / height if height > 0.01 else 0
        across = (x - x.mean()) * (np.sqrt(width - slant * both + 0.1) / 4.5) ** 0.3
        down = (y - y.mean()) * (np.sqrt(height + 0.1) / 6) ** 0.3
        upright = [cy + down, cx + across + slant * down]
        ink = ndimage.map_coordinates(ink, upright, order=1, mode="grid-constant")
        dy, dx = (ndimage.sobel(ink, axis, mode="constant") for axis in (0, 1))
        apart = np.abs((np.arctan2(dy, dx) * 6 / np.pi - np.arange(12)[:, None, None] + 6) % 12 - 6)
        pooled = pool @ (np.hypot(dx, dy) * np.maximum(0, 1 - apart)) @ pool.T
        pooled += 0.015 * (np.roll(pooled, 1, axis=0) + np.roll(pooled, -1, axis=0))
        pooled = (pooled.ravel() / pooled.mean() + 0.01) ** 0.125 - 0.01**0.125
        features.append(pooled / np.linalg.norm(pooled))
    return np.array(features)

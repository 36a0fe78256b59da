def autoencoder(train, test, code, hidden, epochs, seed, pixels=False):
    draw, mean = np.random.default_rng(seed), train.mean(axis=0)
    low, span, unit = 0, np.ones(len(mean)), 1
    if not pixels:
        span, unit = 1.2 * np.ptp(train, axis=0), train.var(axis=0).mean() ** 0.5 or 1
        low = train.min(axis=0) - span / 12
    target = lambda rows: (rows - low) / np.where(span > 0, span, 1)
    sizes = [len(mean), hidden, code, hidden, len(mean)]
    weights = [draw.uniform(-1, 1, shape) * (6 / sum(shape)) ** 0.5 for shape in zip(sizes, sizes[1:])]
    start = target(mean).clip(0.001, 0.999)
    biases = [np.zeros(size) for size in sizes[1:-1]] + [np.log(start / (1 - start))]

    def layers(rows):
        found = [(rows - mean) / unit]
        for at in range(4):
            sums = found[at] @ weights[at] + biases[at]
            found.append(sums.clip(0) if at in (0, 2) else sums)
        return found[:4] + [1 / (1 + np.exp(-found[4].clip(-30, 30)))]

    moments, step = [np.zeros((2, *each.shape)) for each in weights + biases], 0
    for _ in range(epochs):
        for batch in np.split(draw.permutation(train), range(32, len(train), 32)):
            found, step = layers(batch), step + 1
            slopes = [found[4] - target(batch)]
            for at in (3, 2, 1):
                slopes.insert(0, slopes[0] @ weights[at].T * (at == 2 or found[at] > 0))
            gradients = [found[at].T @ slopes[at] for at in range(4)] + [each.sum(axis=0) for each in slopes]
            for values, gradient, (first, second) in zip(weights + biases, gradients, moments):
                first += 0.1 * (gradient - first)
                second += 0.001 * (gradient**2 - second)
                values -= 0.003 * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step) * first / (second**0.5 + 1e-8)
    return ((test - low - span * layers(test)[4]) ** 2).sum(axis=1)

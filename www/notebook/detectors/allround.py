from sklearn.metrics import euclidean_distances


def allround(train, test, seed):
    draw, unit = np.random.default_rng(seed), np.where(np.ptp(train, axis=0) > 0, np.ptp(train, axis=0), 1)

    def nearest(rows, anchors, size):
        apart = euclidean_distances(rows / unit, anchors / unit)
        apart[apart < 1e-6] = np.nan
        draws = (draw.permutation(len(anchors))[:size] for _ in range(100))
        return np.nan_to_num(np.mean([np.fmin.reduce(apart[:, each], axis=1) for each in draws], axis=0))

    anchors = draw.permutation(train)[:1024]
    loneliness = nearest(anchors, anchors, 8) + 2 * nearest(anchors, anchors, 32)
    core = anchors[np.argsort(loneliness)[: max(8, len(anchors) * 3 // 4)]]
    return 3 * nearest(test, core, 8) + nearest(test, core, 32)

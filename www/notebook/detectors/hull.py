from sklearn.neighbors import NearestNeighbors


def hull(train, test, neighbors):
    search = NearestNeighbors(n_neighbors=neighbors).fit(train)
    scores = []
    for row, near in zip(test, search.kneighbors(None if test is train else test)[1]):
        gram = (train[near] - row) @ (train[near] - row).T
        penalty = np.eye(neighbors) * gram.trace() / neighbors
        scores.append(np.linalg.solve(gram + penalty, np.ones(neighbors)).sum() ** -0.5 if gram.any() else 0)
    return np.array(scores)

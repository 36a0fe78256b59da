def distance(row, near):
    gram = (train[near] - row) @ (train[near] - row).T
    if gram.trace() == 0:
        return 0
    gram += np.eye(len(near)) * gram.trace() / len(near)
    return np.linalg.solve(gram, np.ones(len(near))).sum() ** -0.5
return np.array(list(map(distance, test, neighbours(train, test, options['neighbors'])[1])))

from sklearn.ensemble import IsolationForest


def iforest(train, test, trees, max_samples, seed):
    forest = IsolationForest(n_estimators=trees, max_samples=min(max_samples, len(train)), random_state=seed)
    return -forest.fit(train).score_samples(test)

from sklearn.neighbors import LocalOutlierFactor


def lof(train, test, neighbors):
    if np.unique(train, axis=0, return_counts=True)[1].max() > neighbors:
        print("Differs from Misfit: a row is repeated more often than there are neighbours, so its density")
        print("is infinite here. Misfit measures to the nearest different row instead.")
    model = LocalOutlierFactor(n_neighbors=neighbors, novelty=True).fit(train)
    scores = -model.negative_outlier_factor_ if test is train else -model.score_samples(test)
    if neighbors > len(train) / 2 and len(np.unique(scores.round(9))) < len(np.unique(test, axis=0)):
        print("Differs from Misfit: with this many neighbours many scores tie, and rounding orders them.")
    return scores

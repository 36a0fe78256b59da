"""Each detector at its quickest in scikit-learn or NumPy. The notebooks' versions put exactness first, and would flatter Misfit."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors
from sklearn.preprocessing import StandardScaler
from sklearn.svm import OneClassSVM


def fit_pca(rows, components):
    return PCA(min(components, len(rows) - 1, rows.shape[1]), svd_solver="covariance_eigh").fit(rows)


def one_class_svm(rows, options):
    return OneClassSVM(kernel=options.get("kernel", "rbf"), nu=options["nu"], gamma=options.get("gamma", "scale")).fit(rows)


def neighbours(rows, options):
    return NearestNeighbors(n_neighbors=options["neighbors"]).fit(rows).kneighbors()


def ordinary(rows, options):
    return np.delete(rows, options["setAside"], axis=0) if options.get("setAside") else rows


def scaled(rows, options):
    if options.get("scale") != "standard":
        return rows
    train = ordinary(rows, options)
    spread = train.std(axis=0)
    return (rows - train.mean(axis=0)) / np.where(spread > 0, spread, 1)


def ocsvm(rows, options):
    return -one_class_svm(ordinary(rows, options), options).score_samples(rows)


def iforest(rows, options):
    forest = IsolationForest(n_estimators=options["trees"], max_samples=options["maxSamples"], random_state=options["seed"])
    return -forest.fit(ordinary(rows, options)).score_samples(rows)


def lof(rows, options):
    return -LocalOutlierFactor(n_neighbors=options["neighbors"]).fit(rows).negative_outlier_factor_


def knn(rows, options):
    return neighbours(rows, options)[0].mean(axis=1)


def hull(rows, options):
    def distance(row, near):
        gram = (rows[near] - row) @ (rows[near] - row).T
        if gram.trace() == 0:
            return 0
        gram += np.eye(len(near)) * gram.trace() / len(near)
        return np.linalg.solve(gram, np.ones(len(near))).sum() ** -0.5

    return np.array(list(map(distance, rows, neighbours(rows, options)[1])))


def iqr(rows, options):
    low, high = np.quantile(rows, [0.25, 0.75], axis=0)
    spread = np.where(high > low, high - low, np.abs(rows - low).mean(axis=0))
    return (np.maximum(low - rows, rows - high) / np.where(spread > 0, spread, 1)).max(axis=1)


def zscore(rows, options):
    return np.abs(StandardScaler().fit_transform(rows)).max(axis=1)


def centroid(rows, options):
    return np.linalg.norm(rows - ordinary(rows, options).mean(axis=0), axis=1)


def mahalanobis(rows, options):
    train = ordinary(rows, options)
    values, vectors = np.linalg.eigh(np.atleast_2d(np.cov(train.T)))
    whitening = vectors / np.sqrt(values + options["ridge"] * values.mean())
    return np.linalg.norm((rows - train.mean(axis=0)) @ whitening, axis=1)


def pca(rows, options):
    count = options.get("components", 0)
    fitted = fit_pca(ordinary(rows, options), max(1, count))
    axes, centred = fitted.components_[:count], rows - fitted.mean_
    bound = 4 * fitted.explained_variance_[: len(axes)] ** 0.5 if "setAside" in options else np.inf
    return ((centred - np.clip(centred @ axes.T, -bound, bound) @ axes) ** 2).sum(axis=1)


svdd = ocsvm

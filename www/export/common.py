import json

import numpy as np
from scipy import ndimage
from sklearn.decomposition import PCA
from sklearn.ensemble import IsolationForest
from sklearn.metrics import euclidean_distances, roc_auc_score
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors
from sklearn.preprocessing import StandardScaler
from sklearn.svm import OneClassSVM


def fit_pca(rows, components):
    return PCA(min(components, len(rows) - 1, rows.shape[1]), svd_solver="covariance_eigh").fit(rows)


def one_class_svm(rows, options):
    return OneClassSVM(kernel=options["kernel"], nu=options["nu"], gamma=options.get("gamma", "scale")).fit(rows)


def neighbours(train, test, count):
    return NearestNeighbors(n_neighbors=count).fit(train).kneighbors(None if test is train else test)


def whitener(rows, ridge):
    values, vectors = np.linalg.eigh(np.atleast_2d(np.cov(rows.T)))
    return lambda new: (new - rows.mean(axis=0)) @ (vectors / np.sqrt(values + ridge * values.mean()))


def stroke_features(images):
    side = round(images.shape[1] ** 0.5)
    y, x = np.mgrid[:side, :side]
    pool = np.exp(-((np.arange(side) - np.arange(1.5, side, 4)[:, None]) ** 2) / 8)
    features = []
    for ink in images.reshape(-1, side, side):
        cy, cx = ndimage.center_of_mass(ink)
        (width, both), (_, height) = np.cov(x.ravel(), y.ravel(), aweights=ink.ravel(), bias=True)
        slant = both / height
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


def score(train, test, options, pca_rows=None):
    """`options` hold every value that Misfit used. Higher is odder. Pass the same array twice to score the training rows."""

    def through(transform):
        changed = transform(train)
        return changed, changed if test is train else transform(test)

    if "pca" in options:
        train, test = through(fit_pca(train if pca_rows is None else pca_rows, options["pca"]).transform)
    gross = options.get("setAside", [])
    if "scale" in options:
        ordinary = np.delete(train, gross, axis=0)
        scaler = StandardScaler().fit(ordinary)
        scaler.scale_ = np.where(np.ptp(ordinary, axis=0) > 0, scaler.scale_, StandardScaler().fit(train).scale_)
        train, test = through(scaler.transform)
    if gross and options["detector"] not in ("lof", "knn", "hull", "dbscan"):
        # The gross rows are scored, but not learned from.
        train = np.delete(train, gross, axis=0)
    return globals()["score_" + options["detector"]](train, test, options)

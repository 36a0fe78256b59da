"""The native peers. Each line of JSON on standard input names a job, and gets its time and answer."""

import json
import os
import pickle
import runpy
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import twins
from coniferest.isoforest import IsolationForest as Coniferest
from sklearn.cluster import DBSCAN
from sklearn.decomposition import PCA
from sklearn.ensemble import IsolationForest
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import LocalOutlierFactor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import OneClassSVM

stroke_features = runpy.run_path(Path(__file__).parent / "../www/notebook/cells/strokes.py", {"np": np})["strokes"]


def load(rows):
    return np.fromfile(rows["path"], rows["type"]).reshape(-1, rows["columns"])


def timed(work):
    best, spent, runs = np.inf, 0, 0
    while runs < 7 and spent < 2:
        start = time.perf_counter()
        value = work()
        took = time.perf_counter() - start
        best, spent, runs = min(best, took), spent + took, runs + 1
    return 1000 * best, value


def pca(rows):
    """The faster of single and double precision. The answer is the double one."""
    fit = lambda values: timed(lambda: PCA(50, svd_solver="covariance_eigh").fit(values).explained_variance_)
    (double, answer), (single, _) = fit(load(rows).astype("f8")), fit(load(rows).astype("f4"))
    return min(double, single), answer


def svm_fit(rows, test):
    train = load(rows)
    ms, svm = timed(lambda: OneClassSVM(nu=0.05, cache_size=2000).fit(train))
    return ms, np.log(svm.offset_ / svm.score_samples(load(test)))


def svm_scores(rows, test):
    svm, fresh = OneClassSVM(nu=0.05).fit(load(rows)), load(test)
    return timed(lambda: np.log(svm.offset_ / svm.score_samples(fresh)))


def forest_scores(rows, test):
    forest, fresh = Coniferest(n_trees=100, n_subsamples=256, n_jobs=1, random_seed=42).fit(load(rows)), load(test)
    return timed(lambda: -forest.score_samples(fresh))


def lof(rows, test):
    train, fresh = load(rows), load(test)
    return timed(lambda: -LocalOutlierFactor(novelty=True).fit(train).score_samples(fresh))


def reduced(normal, test):
    """The paper's 50 standardised components."""
    reduction = twins.fit_pca(normal, 50)
    normal, test = reduction.transform(normal), reduction.transform(test)
    scaler = StandardScaler().fit(normal)
    return scaler.transform(normal), scaler.transform(test)


def study_task(label):
    train, labels, test, test_labels = STUDY
    normal, tested = reduced(train[labels == label], test)
    models = OneClassSVM(nu=0.05), IsolationForest(random_state=42)
    return [roc_auc_score(test_labels != label, -model.fit(normal).score_samples(tested)) for model in models]


def study(train, labels, test, test_labels):
    global STUDY
    STUDY = load(train).astype("f4") / 255, load(labels)[:, 0], load(test).astype("f4") / 255, load(test_labels)[:, 0]
    with ProcessPoolExecutor(min(os.cpu_count(), 4)) as pool:
        return timed(lambda: np.array(list(pool.map(study_task, range(10))))[:, 0])


def detector(rows, options, resolved):
    """Fits and scores the training rows, with the values that Misfit's options resolved to."""
    train = load(rows).astype("f8")
    if options["detector"] == "dbscan":
        return timed(lambda: DBSCAN(options["eps"]).fit_predict(train) < 0)
    return timed(lambda: getattr(twins, options["detector"])(twins.scaled(train, resolved), resolved))


def table_forest(rows):
    train = load(rows)
    return timed(lambda: -IsolationForest(random_state=42).fit(train).score_samples(train))


def table_ecod(rows):
    from pyod.models.ecod import ECOD

    train = load(rows)
    return timed(lambda: ECOD().fit(train).decision_scores_)


def network(rows, epochs):
    """The faster of single and double precision. Its code has a rectifier and its outputs are linear."""
    from sklearn.neural_network import MLPRegressor

    def train(images):
        model = MLPRegressor(hidden_layer_sizes=(128, 16, 128), batch_size=32, learning_rate_init=0.003, alpha=0, max_iter=epochs, n_iter_no_change=epochs, random_state=42)
        with warnings.catch_warnings(action="ignore"):
            return ((model.fit(images, images).predict(images) - images) ** 2).sum(axis=1)

    centred = load(rows) / 255 - load(rows).mean(axis=0) / 255
    return min((timed(lambda: train(centred.astype(kind))) for kind in ("f4", "f8")), key=lambda result: result[0])


def strokes(rows):
    images = load(rows)
    ms, features = timed(lambda: stroke_features(images))
    return ms, np.linalg.norm(features - features.mean(axis=0), axis=1)


def grid(rows, labels, cells):
    """Reduces once for all the cells, as Misfit does."""
    images, classes = load(rows) / 255, load(labels)[:, 0]
    validates = np.zeros(len(classes), bool)
    for label in np.unique(classes):
        validates[np.flatnonzero(classes == label)[::5]] = True

    def search():
        normal, tested = reduced(images[~validates & (classes == 3)], images[validates])
        scores = (-twins.one_class_svm(normal, cell).score_samples(tested) for cell in cells)
        return [roc_auc_score(classes[validates] != 3, each) for each in scores]

    return timed(search)


def save_and_load(rows, options):
    model = {"iforest": IsolationForest, "ocsvm": partial(OneClassSVM, nu=0.05), "lof": partial(LocalOutlierFactor, novelty=True)}[options["detector"]]().fit(load(rows))
    return timed(lambda: pickle.loads(pickle.dumps(model)))[0], []


def read_table(path, **reading):
    """The answer is the first column that varies, since Misfit leaves the others out."""
    read = pd.read_excel if path.endswith(".xlsx") else partial(pd.read_csv, header=None)
    ms, rows = timed(lambda: read(path, **reading).to_numpy())
    return ms, rows[:, np.flatnonzero(np.ptp(rows, axis=0))[0]]


for line in sys.stdin:
    request = json.loads(line)
    ms, answer = globals()[request.pop("job")](**request)
    print(json.dumps({"ms": ms, "answer": np.asarray(answer, float).tolist()}), flush=True)

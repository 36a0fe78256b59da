from sklearn.metrics import roc_auc_score

figure, axes = plt.subplots(len(scores), squeeze=False, figsize=(7, 2.2 * len(scores)), layout="constrained")
for axis, (name, found) in zip(axes.flat, scores.items()):
    tested, own = found[: len(anomalous)], found[len(anomalous) :]
    bins = np.histogram_bin_edges(found, 40)
    for label, group in [("normal", tested[~anomalous]), ("others", tested[anomalous])]:
        if len(group):
            axis.hist(group, bins, density=True, alpha=0.6, label=label)
    for score in own:
        axis.axvline(score, color="black", label="your drawing")
    axis.set(title=name, xlabel="score")
    axis.legend()
    if 0 < anomalous.mean() < 1:
        print(f"{name}: AUC {roc_auc_score(anomalous, tested):.4f} here, {on_the_page[name]['auc']:.4f} on the page")
    for score in own:
        print(f"{name}: your drawing outscores {np.mean(tested < score):.1%} of the test images here,",
              f"{on_the_page[name]['outscores']:.1%} on the page")
plt.show()

from scipy.stats import spearmanr

figure, axes = plt.subplots(len(scorers), squeeze=False, figsize=(5, 4.5 * len(scorers)), layout="constrained")
across, up = np.meshgrid(*(np.linspace(*ends, 60) for ends in bounds))
scores = {}
for axis, (name, score) in zip(axes.flat, scorers.items()):
    found = scores[name] = np.empty(len(points))
    found[trained] = score(train)
    if not trained.all():
        found[~trained] = score(points[~trained])
    flagged = np.argsort(-found)[: on_the_page[name]["flagged"]]
    axis.contourf(across, up, score(np.c_[across.ravel(), up.ravel()]).reshape(across.shape), 20, cmap="Blues_r")
    axis.scatter(*points.T, s=8, color="black")
    axis.scatter(*points[flagged].T, marker="x", color="red")
    axis.set(title=name, xlabel=labels[0], ylabel=labels[1])
    print(f"{name}: rank correlation with the page {spearmanr(-found, on_the_page[name]['ranks'])[0]:.3f}")
plt.show()

figure, axes = plt.subplots(len(scores), squeeze=False, figsize=(8, 2.2 * len(scores)), layout="constrained")
for axis, (name, found) in zip(axes.flat, scores.items()):
    oddest = np.argsort(-found, kind="stable")[:10]
    axis.plot(lines, found, ".")
    axis.plot(lines[oddest], found[oddest], "rx")
    axis.set(title=name, xlabel="line in the file", ylabel="score")
    print(name)
    print("  oddest lines here:", *lines[oddest])
    print("  on the page:      ", *on_the_page[name])
plt.show()

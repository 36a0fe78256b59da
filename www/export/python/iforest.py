forest = IsolationForest(
    n_estimators=options['trees'], max_samples=options['maxSamples'], random_state=options['seed']
)
return -forest.fit(train).score_samples(test)

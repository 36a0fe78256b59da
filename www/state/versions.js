/** What links and lessons of earlier versions mean today. */

export const VERSION = 2;

/** Version 1 learned from MNIST alone, waited for "Run study", and showed every panel and part. */
export const VERSION_1_SETTINGS =
  "handwriting=0&run=0&allPanels=1&open=detectors,why,classes,galleries,curves,tasks,figures,sensitivity,grid,reading,rows,comparison";

export type Report = { samples: number; latestBytes: number; peakBytes: number };

export interface Monitor {
  start(onSample: (report: Report) => void): void;
  stop(): void;
  report(): Report;
}

export function createMonitor(intervalSeconds: number): Monitor {
  let report: Report = { samples: 0, latestBytes: 0, peakBytes: 0 };
  let timer: NodeJS.Timeout | undefined;
  return {
    start(onSample) {
      const sample = (): void => {
        const { rss } = process.memoryUsage();
        report = { samples: report.samples + 1, latestBytes: rss, peakBytes: Math.max(report.peakBytes, rss) };
        onSample(report);
      };
      sample();
      timer = setInterval(sample, intervalSeconds * 1000);
    },
    stop: () => clearInterval(timer),
    report: () => report,
  };
}


showNotices();
showTotals();
showProcesses();
if (data.processes.length) {
  const largest = data.processes.reduce((a, b) => b.peak.bytes > a.peak.bytes ? b : a);
  showHeader(processById.get(data.first));
  showProcess(data.processes.find(process => process.crash) ?? largest);
}
showFlame();
showRecords();
showSuppressions();

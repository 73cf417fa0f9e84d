// Holds results against the project's targets. A row is what was measured, its target, its figure and whether it met it.

const toleranceDb = 0.5;
const frameTargetsMs = { '1920x1080': 3, '3840x2160': 9 };
const millionTargetsMs = { '1920x1080': 8 };

export const isSoftware = ({ device }) => /llvmpipe/i.test(device);

/** The results that share the values of `keys`, in order of appearance. */
export function groupBy(results, ...keys) {
    const groups = new Map();
    for (const result of results) {
        const key = keys.map(name => result[name]).join('\n');
        groups.set(key, [...(groups.get(key) ?? []), result]);
    }
    return [...groups.values()];
}

export const ofParts = (results, ...parts) => results.filter(({ part }) => parts.includes(part));

/** In software a frame's work cannot overlap, and the median resists noise. On a GPU, games overlap frames. */
const countedMs = result => (isSoftware(result) ? result.ms_median : result.ms_overlapped);

function peerRows(group) {
    const ours = group.find(({ name }) => name === 'highground');
    const peers = group.filter(result => result !== ours);
    if (!ours || peers.length === 0) return [];
    const isFair = peers.length === 2 && peers.every(peer => isSoftware(peer) === isSoftware(ours));
    const fastest = peers.reduce((best, peer) => (countedMs(peer) < countedMs(best) ? peer : best));
    const ratio = countedMs(fastest) / countedMs(ours);
    const singly = Math.min(...peers.map(peer => peer.ms_median)) / ours.ms_median;
    const target = isSoftware(ours) ? 4 : 10;
    const rows = [
        {
            what: `${ours.scene}, ${ours.camera}: fastest peer / highground, ${isSoftware(ours) ? 'software' : 'GPU'}`,
            target: `${target}×`,
            figure: `${ratio.toFixed(2)}× (${fastest.renderer})${isSoftware(ours) ? '' : `; ${singly.toFixed(2)}× singly`}`,
            isMet: isFair ? ratio >= target : undefined,
        },
    ];
    if (!group.every(result => 'psnr_db' in result)) return rows;
    const leadDb = ours.psnr_db - Math.max(...peers.map(peer => peer.psnr_db));
    return [
        ...rows,
        {
            what: `${ours.scene}, ${ours.camera}: PSNR over the best peer's`,
            target: `-${toleranceDb} dB`,
            figure: `${leadDb > 0 ? '+' : ''}${leadDb.toFixed(2)} dB`,
            isMet: isFair ? leadDb >= -toleranceDb : undefined,
        },
    ];
}

/** Limits in time and memory are set for a GPU. */
const limitRow = (what, result, figure, limit, unit) => ({
    what,
    target: limit === undefined ? '' : `${limit}${unit}`,
    figure: `${+figure.toFixed(unit === '%' ? 1 : 3)}${unit}`,
    isMet: limit === undefined || isSoftware(result) ? undefined : figure <= limit,
});

function builtInRows(group) {
    const { part, scene, size } = group[0];
    const most = key => group.reduce((worst, result) => (result[key] > worst[key] ? result : worst));
    const slowest = most('ms_overlapped');
    const limit = (part === 'million' ? millionTargetsMs : frameTargetsMs)[size];
    const time = limitRow(
        `${scene}, ${size}: slowest camera (${slowest.camera})`,
        slowest,
        slowest.ms_overlapped,
        limit,
        ' ms',
    );
    if (part !== 'million') return [time];
    return [time, limitRow(`${scene}: device memory`, slowest, most('device_mb').device_mb, limit && 2048, ' MB')];
}

function caseRow(result) {
    if (result.error) return { what: result.case, figure: result.error, isMet: false, isFailure: true };
    if (result.skipped) return { what: result.case, figure: 'skipped' };
    if ('ratio' in result) return limitRow(result.case, result, result.ratio, result.target_ratio, '×');
    return limitRow(result.case, result, result.ms ?? result.gpu_ms, result.target_ms, ' ms');
}

function featureRows(results) {
    const crowdOf = result => result.frame_gpu_ms && /^unseen_(\w+)_\d+$/.exec(result.case)?.[1];
    const crowds = results.filter(crowdOf).map(result => ({ ...result, crowd: crowdOf(result) }));
    const unseen = groupBy(crowds, 'crowd')
        .filter(pair => pair.length === 2)
        .map(([few, many]) => {
            const growth = 100 * (many.frame_gpu_ms / few.frame_gpu_ms - 1);
            return limitRow(`Ten times the ${few.crowd} out of view: dearer by`, few, growth, 10, '%');
        });
    const counted = results.filter(result => 'new_pipelines' in result);
    const created = counted.reduce((sum, result) => sum + result.new_pipelines, 0);
    const pipelines = { what: 'Pipelines created after loading', target: '0', figure: created, isMet: created === 0 };
    return [
        ...unseen,
        ...results.filter(result => !crowdOf(result)).map(caseRow),
        ...(counted.length > 0 ? [pipelines] : []),
    ];
}

/** Targets are stated for the usual sizes, so a trial at another gives verdicts only on what failed to run. */
export function judge(results, isFullSize) {
    const rows = [
        ...groupBy(ofParts(results, 'peers', 'lavapipe'), 'part', 'scene', 'camera').flatMap(peerRows),
        ...groupBy(ofParts(results, 'scenes', 'million'), 'scene', 'size').flatMap(builtInRows),
        ...featureRows(ofParts(results, 'features')),
        ...ofParts(results, 'failure').map(({ name, message }) => ({
            what: name,
            target: '',
            figure: message,
            isMet: false,
            isFailure: true,
        })),
    ];
    return rows.map(row => (isFullSize || row.isFailure ? row : { ...row, isMet: undefined }));
}

// What the extension uses of Qt that Tiled's own declarations lack.
declare namespace Qt {
    function openUrlExternally(url: string): boolean;
}

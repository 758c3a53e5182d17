using System;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>Choices for a session, to be combined.</summary>
    [Flags]
    public enum SessionFlags
    {
        /// <summary>The defaults.</summary>
        None = 0,

        /// <summary>
        /// There is no network thread, so nothing is sent between calls of <c>Poll</c> and
        /// <c>Wait</c>.
        /// </summary>
        NoThread = LSTEP_NO_THREAD,

        /// <summary>This peer watches. It gets no side and need not be ready.</summary>
        Observer = LSTEP_OBSERVER,

        /// <summary>
        /// The game gives and loads snapshots. The host's choice holds for the match.
        /// </summary>
        Snapshots = LSTEP_SNAPSHOTS,

        /// <summary>Host: the match answers a <see cref="LanBrowser"/>.</summary>
        Announce = LSTEP_ANNOUNCE,

        /// <summary>Host: only the host coordinates, and the match ends with it.</summary>
        Dedicated = LSTEP_DEDICATED,

        /// <summary>Single player, with no socket and no thread.</summary>
        Offline = LSTEP_OFFLINE,

        /// <summary>
        /// Joining: replace a run with the same identity even while it still answers.
        /// </summary>
        TakeOver = LSTEP_TAKE_OVER,

        /// <summary>
        /// All traffic is relayed, so no other player learns this peer's address.
        /// </summary>
        RelayOnly = LSTEP_RELAY_ONLY,

        /// <summary>
        /// Host: a match with an invite code also admits players who know only an address.
        /// </summary>
        AdmitByAddress = LSTEP_ADMIT_BY_ADDRESS,
    }

    /// <summary>
    /// How to open a session. A property that is left at 0 or null has its default.
    /// </summary>
    public sealed class SessionConfig
    {
        /// <summary>Choices that are either on or off.</summary>
        public SessionFlags Flags { get; set; }

        /// <summary>The game's name and version, which all peers must share.</summary>
        public string? Game { get; set; }

        /// <summary>The name that other peers see. A host's also names the match.</summary>
        public string? Name { get; set; }

        /// <summary>The IP address to listen on. The default is all of them.</summary>
        public string? BindAddress { get; set; }

        /// <summary>The UDP port. The default is any free one.</summary>
        public int Port { get; set; }

        /// <summary>The match's password, if it has one.</summary>
        public string? Password { get; set; }

        /// <summary>This peer's secret key. The default is a new one.</summary>
        public Identity? Identity { get; set; }

        /// <summary>A file that holds the key instead. It is made if it is missing.</summary>
        public string? IdentityFile { get; set; }

        /// <summary>Bounds on sizes and counts. The host's hold for the match.</summary>
        public Limits? Limits { get; set; }

        /// <summary>How long a join is tried. The default is 10,000.</summary>
        public uint JoinMs { get; set; }

        /// <summary>
        /// Host: how long a peer may go unheard until it counts as lost. The default is 500.
        /// </summary>
        public uint SilenceMs { get; set; }

        /// <summary>
        /// Host: how long a silent peer keeps its sides, or <see cref="Library.Forever"/>. The
        /// default is 120,000 in turn-based play, and otherwise 10,000.
        /// </summary>
        public uint AbsenceMs { get; set; }

        /// <summary>
        /// Host: how long a side then stays reserved for that player, or
        /// <see cref="Library.Forever"/>. The default is 600,000.
        /// </summary>
        public uint ReservationMs { get; set; }

        /// <summary>Host: the turns between two snapshots. The default is 1,000.</summary>
        public uint SnapshotTurns { get; set; }

        /// <summary>To try a bad network: time to add to this peer's round trips.</summary>
        public uint SimulatedDelayMs { get; set; }

        /// <summary>To try a bad network: how much that delay varies.</summary>
        public uint SimulatedJitterMs { get; set; }

        /// <summary>To try a bad network: the share of datagrams to lose.</summary>
        public uint SimulatedLossPercent { get; set; }

        /// <summary>
        /// The rendezvous service that invite codes need, as <c>KEY@HOST:PORT</c>, or several with
        /// commas between them. By default no service is contacted.
        /// </summary>
        public string? Rendezvous { get; set; }

        /// <summary>The game's own network, in place of UDP.</summary>
        public ITransport? Transport { get; set; }
    }
}

using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// What a <see cref="SessionEvent"/> tells. Each names the details that come with it. Ignore
    /// types that you do not know.
    /// </summary>
    public enum SessionEventType
    {
        /// <summary>This peer is in the match. The host gets one too.</summary>
        Joined = LSTEP_EVENT_JOINED,

        /// <summary><c>Notice</c>: a join or a request was turned down.</summary>
        Refused = LSTEP_EVENT_REFUSED,

        /// <summary>The peers, the sides or the lobby changed.</summary>
        Lobby = LSTEP_EVENT_LOBBY,

        /// <summary>
        /// <c>Start</c>: make the world anew, and then call <see cref="Session.Loaded"/>.
        /// </summary>
        Start = LSTEP_EVENT_START,

        /// <summary><c>Turn</c>, <c>Remap</c>: swap IDs, and then run the turn.</summary>
        Turn = LSTEP_EVENT_TURN,

        /// <summary><c>Waiting</c>: some sides hold the next turn up.</summary>
        Waiting = LSTEP_EVENT_WAITING,

        /// <summary>
        /// <c>Dropped</c>, <c>Remap</c>: one of this peer's commands will never run.
        /// </summary>
        Dropped = LSTEP_EVENT_DROPPED,

        /// <summary><c>Message</c>: another peer has sent bytes.</summary>
        Message = LSTEP_EVENT_MESSAGE,

        /// <summary><c>Pause</c>: the pause or the speed changed.</summary>
        Pause = LSTEP_EVENT_PAUSE,

        /// <summary><c>Roles</c>: the coordinator or the host changed.</summary>
        Coordinator = LSTEP_EVENT_COORDINATOR,

        /// <summary>No coordinator can be found. The library keeps trying.</summary>
        CutOff = LSTEP_EVENT_CUT_OFF,

        /// <summary>This peer is no longer cut off.</summary>
        Reconnected = LSTEP_EVENT_RECONNECTED,

        /// <summary>
        /// <c>Snapshot</c>, with no bytes: call <see cref="Session.GiveSnapshot"/>.
        /// </summary>
        SnapshotWanted = LSTEP_EVENT_SNAPSHOT_WANTED,

        /// <summary><c>Snapshot</c>, <c>Remap</c>: replace the world.</summary>
        Snapshot = LSTEP_EVENT_SNAPSHOT,

        /// <summary><c>Progress</c>: a snapshot is arriving.</summary>
        Progress = LSTEP_EVENT_PROGRESS,

        /// <summary><c>Desync</c>: the reported hashes differ.</summary>
        Desync = LSTEP_EVENT_DESYNC,

        /// <summary><c>Notice</c>: a line for the game's log.</summary>
        Log = LSTEP_EVENT_LOG,

        /// <summary><c>Notice</c>: the last event, and why.</summary>
        Ended = LSTEP_EVENT_ENDED,

        /// <summary><c>Copy</c>: make one world the same as another.</summary>
        Copy = LSTEP_EVENT_COPY,

        /// <summary>
        /// <c>Turn</c>, <c>Remap</c>: swap IDs, and run it in the predicted world.
        /// </summary>
        Predict = LSTEP_EVENT_PREDICT,

        /// <summary><c>Missed</c>: messages were lost, as this peer was too slow.</summary>
        Missed = LSTEP_EVENT_MISSED,

        /// <summary>What <see cref="Session.TryGetInvite"/> gives has changed.</summary>
        Invite = LSTEP_EVENT_INVITE,

        /// <summary><c>Notice</c>: a background save is done, or has failed.</summary>
        Saved = LSTEP_EVENT_SAVED,

        /// <summary><c>Content</c>: give it, or fetch it.</summary>
        ContentWanted = LSTEP_EVENT_CONTENT_WANTED,

        /// <summary><c>Content</c>: more of it has arrived.</summary>
        ContentProgress = LSTEP_EVENT_CONTENT_PROGRESS,

        /// <summary><c>Content</c>: it is fetched and verified, so store it.</summary>
        Content = LSTEP_EVENT_CONTENT,
    }
}

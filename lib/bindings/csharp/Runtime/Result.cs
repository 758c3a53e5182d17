using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>How a call, a request or a session turned out.</summary>
    public enum Result
    {
        /// <summary>It succeeded.</summary>
        Ok = LSTEP_OK,

        /// <summary>An argument is out of range or malformed.</summary>
        Argument = LSTEP_ERR_ARGUMENT,

        /// <summary>The call does not suit the session's present state.</summary>
        State = LSTEP_ERR_STATE,

        /// <summary>Memory ran out.</summary>
        Memory = LSTEP_ERR_MEMORY,

        /// <summary>Something is past one of the <see cref="Limits"/>.</summary>
        TooBig = LSTEP_ERR_TOO_BIG,

        /// <summary>A queue is full. Poll, and then try again.</summary>
        Full = LSTEP_ERR_FULL,

        /// <summary>There is no such side, peer, ticket or entity.</summary>
        NotFound = LSTEP_ERR_NOT_FOUND,

        /// <summary>The side is not this peer's to command.</summary>
        NotYours = LSTEP_ERR_NOT_YOURS,

        /// <summary>Only the host may do that.</summary>
        NotHost = LSTEP_ERR_NOT_HOST,

        /// <summary>The side is not free, or the identity is in use.</summary>
        Taken = LSTEP_ERR_TAKEN,

        /// <summary>Some peer is not ready.</summary>
        NotReady = LSTEP_ERR_NOT_READY,

        /// <summary>The turn is closed, or the command has been sent.</summary>
        TooLate = LSTEP_ERR_TOO_LATE,

        /// <summary>A port is busy, a name is unknown, or the network failed.</summary>
        Net = LSTEP_ERR_NET,

        /// <summary>Nobody answered, or this peer was silent for too long.</summary>
        Timeout = LSTEP_ERR_TIMEOUT,

        /// <summary>The password is wrong.</summary>
        Password = LSTEP_ERR_PASSWORD,

        /// <summary>The match has as many peers as it allows.</summary>
        MatchFull = LSTEP_ERR_MATCH_FULL,

        /// <summary>The match or file is of another game.</summary>
        Game = LSTEP_ERR_GAME,

        /// <summary>A peer, a file or the native library has another version.</summary>
        Version = LSTEP_ERR_VERSION,

        /// <summary>The host has put this identity out.</summary>
        Kicked = LSTEP_ERR_KICKED,

        /// <summary>A later run with the same identity has joined.</summary>
        Replaced = LSTEP_ERR_REPLACED,

        /// <summary>The match has ended, or takes no new players.</summary>
        Closed = LSTEP_ERR_CLOSED,

        /// <summary>A peer broke the protocol.</summary>
        Protocol = LSTEP_ERR_PROTOCOL,

        /// <summary>A file cannot be opened, read or written.</summary>
        File = LSTEP_ERR_FILE,

        /// <summary>A file or an invite code is damaged.</summary>
        Damaged = LSTEP_ERR_DAMAGED,

        /// <summary>No running match has that invite code.</summary>
        NoMatch = LSTEP_ERR_NO_MATCH,

        /// <summary>The rendezvous service, or its relay, does not answer.</summary>
        NoService = LSTEP_ERR_NO_SERVICE,

        /// <summary>The match admits new players only by its invite code.</summary>
        NotInvited = LSTEP_ERR_NOT_INVITED,

        /// <summary>This peer's state kept differing from the majority's.</summary>
        Desync = LSTEP_ERR_DESYNC,
    }
}

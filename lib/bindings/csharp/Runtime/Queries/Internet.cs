using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>A match's invite code.</summary>
    public readonly struct InviteInfo
    {
        internal unsafe InviteInfo(lstep_invite_info raw, Interner interner)
        {
            Code = interner.Text(raw.code);
            IsListed = raw.listed != 0;
        }

        /// <summary>The code, which <see cref="Session.Join(string)"/> takes.</summary>
        public string Code { get; }

        /// <summary>
        /// Whether the service lists this peer under the code. A host should show a new code only
        /// once it does.
        /// </summary>
        public bool IsListed { get; }
    }

    /// <summary>How two peers reach each other.</summary>
    public enum PathKind
    {
        /// <summary>There is no link, or it has stopped working.</summary>
        None = LSTEP_PATH_NONE,

        /// <summary>By a private address, or within this machine.</summary>
        Lan = LSTEP_PATH_LAN,

        /// <summary>Directly, by a public IPv6 address.</summary>
        IPv6 = LSTEP_PATH_IPV6,

        /// <summary>Directly, by a public IPv4 address.</summary>
        IPv4 = LSTEP_PATH_IPV4,

        /// <summary>Through a TURN server.</summary>
        Relayed = LSTEP_PATH_RELAYED,

        /// <summary>Over the game's own transport.</summary>
        Transport = LSTEP_PATH_TRANSPORT,
    }

    /// <summary>This peer's link to another.</summary>
    public readonly struct PathInfo
    {
        internal unsafe PathInfo(lstep_path_info raw, Interner interner)
        {
            Kind = (PathKind)raw.kind;
            Address = interner.Text(raw.address);
        }

        /// <summary>How the other peer is reached.</summary>
        public PathKind Kind { get; }

        /// <summary>The other end, as it is seen from here.</summary>
        public string Address { get; }
    }
}

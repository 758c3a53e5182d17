using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Queries. They allocate only for a name or bytes that they have not given before.
    public sealed unsafe partial class Session
    {
        private static readonly Step<SideInfo> SideStep = NextSide;
        private static readonly Step<PeerInfo> PeerStep = NextPeer;
        private static readonly Step<string> AddressStep = NextAddress;

        /// <summary>
        /// This peer's number. It is <see cref="NoPeer"/> before <c>Joined</c> and in a replay.
        /// </summary>
        public uint Self
        {
            get
            {
                using var session = handle.Enter();
                return lstep_self(session);
            }
        }

        /// <summary>The peer that seals turns, issues IDs and drives the automatic sides.</summary>
        public uint Coordinator
        {
            get
            {
                using var session = handle.Enter();
                return lstep_coordinator(session);
            }
        }

        /// <summary>The UDP port that is bound, or 0 if none is.</summary>
        public int Port
        {
            get
            {
                using var session = handle.Enter();
                return lstep_port(session);
            }
        }

        /// <summary>The state of the match.</summary>
        public MatchInfo Match
        {
            get
            {
                using var session = handle.Enter();
                var raw = new lstep_match_info { size = (uint)sizeof(lstep_match_info) };
                Check(session, lstep_get_match(session, &raw));
                return new MatchInfo(raw, interner);
            }
        }

        /// <summary>The health of the link and of prediction, as of now.</summary>
        public SessionStats Stats
        {
            get
            {
                using var session = handle.Enter();
                var raw = new lstep_stats { size = (uint)sizeof(lstep_stats) };
                Check(session, lstep_get_stats(session, &raw));
                return new SessionStats(raw);
            }
        }

        /// <summary>The map's sides, in ascending order.</summary>
        public Sequence<SideInfo> Sides => new Sequence<SideInfo>(this, SideStep);

        /// <summary>The match's peers, in ascending order.</summary>
        public Sequence<PeerInfo> Peers => new Sequence<PeerInfo>(this, PeerStep);

        /// <summary>
        /// This peer's addresses on its own networks, as <see cref="Join(string)"/> takes them.
        /// </summary>
        public Sequence<string> OwnAddresses => new Sequence<string>(this, AddressStep);

        /// <summary>Describes a side that must exist.</summary>
        public SideInfo GetSide(int player) =>
            TryGetSide(player, out SideInfo side) ? side : throw NotFound();

        /// <summary>Describes a side, or gives false if the map has no such side.</summary>
        public bool TryGetSide(int player, out SideInfo side)
        {
            using var session = handle.Enter();
            var raw = new lstep_side_info { size = (uint)sizeof(lstep_side_info) };
            bool isFound = IsFound(session, lstep_get_side(session, player, &raw));
            side = isFound ? new SideInfo(raw, interner) : default;
            return isFound;
        }

        /// <summary>Describes a peer that must be in the match.</summary>
        public PeerInfo GetPeer(uint peer) =>
            TryGetPeer(peer, out PeerInfo info) ? info : throw NotFound();

        /// <summary>
        /// Describes a peer, or gives false. A late joiner may not find itself until it has caught
        /// up.
        /// </summary>
        public bool TryGetPeer(uint peer, out PeerInfo info)
        {
            using var session = handle.Enter();
            var raw = new lstep_peer_info { size = (uint)sizeof(lstep_peer_info) };
            bool isFound = IsFound(session, lstep_get_peer(session, peer, &raw));
            info = isFound ? new PeerInfo(raw, interner) : default;
            return isFound;
        }

        /// <summary>
        /// Gives the invite code, or false if the host named no rendezvous service.
        /// </summary>
        public bool TryGetInvite(out InviteInfo invite)
        {
            using var session = handle.Enter();
            var raw = new lstep_invite_info { size = (uint)sizeof(lstep_invite_info) };
            bool isFound = IsFound(session, lstep_get_invite(session, &raw));
            invite = isFound ? new InviteInfo(raw, interner) : default;
            return isFound;
        }

        /// <summary>Describes this peer's link to another, as of now.</summary>
        public PathInfo GetPath(uint peer)
        {
            using var session = handle.Enter();
            var raw = new lstep_path_info { size = (uint)sizeof(lstep_path_info) };
            Check(session, lstep_get_path(session, peer, &raw));
            return new PathInfo(raw, interner);
        }

        private static bool NextSide(Session owner, ref ulong after, out SideInfo side)
        {
            int player;
            using (var session = owner.handle.Enter())
                player = lstep_next_side(session, (int)after);
            side = player == Players.None ? default : owner.GetSide(player);
            if (player != Players.None)
                after = (ulong)player;
            return player != Players.None;
        }

        private static bool NextPeer(Session owner, ref ulong after, out PeerInfo info)
        {
            uint peer;
            using (var session = owner.handle.Enter())
                peer = lstep_next_peer(session, (uint)after);
            info = peer == NoPeer ? default : owner.GetPeer(peer);
            if (peer != NoPeer)
                after = peer;
            return peer != NoPeer;
        }

        private static bool NextAddress(Session owner, ref ulong index, out string address)
        {
            using var session = owner.handle.Enter();
            byte* text = lstep_own_address(session, (uint)index++);
            address = text == null ? "" : owner.interner.Text(text);
            return text != null;
        }

        private LockstepException NotFound() => new LockstepException(Result.NotFound, LastError);
    }
}

using System;
using System.Collections.Generic;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// Finds the matches on the local network that have <see cref="SessionFlags.Announce"/>.
    /// </summary>
    public sealed unsafe class LanBrowser : IDisposable
    {
        private readonly NativeHandle handle;
        private readonly Interner interner = new Interner();
        private readonly List<LanListing> listings = new List<LanListing>();

        /// <summary>
        /// Starts to look. It can list one game alone, and ask one IP address alone.
        /// </summary>
        public LanBrowser(string? game = null, string? address = null)
        {
            Library.Require();
            IntPtr browser;
            Result result;
            fixed (byte* gameText = Utf8.EncodeOptional(game, nameof(game)))
            fixed (byte* addressText = Utf8.EncodeOptional(address, nameof(address)))
            {
                var config = new lstep_browser_config
                {
                    size = (uint)sizeof(lstep_browser_config),
                    game = gameText,
                    address = addressText,
                };
                result = (Result)lstep_browser_open(&config, &browser);
            }
            if (result != Result.Ok)
            {
                throw new LockstepException(result, result == Result.Argument
                    ? "the game's name is too long, or the address is not an IP address"
                    : "the browser cannot open its socket");
            }
            handle = new NativeHandle(browser, nameof(LanBrowser), lstep_browser_close);
        }

        /// <summary>
        /// Asks and listens without blocking, so call it in every frame. It gives the matches that
        /// are known, in a list that the next call refills.
        /// </summary>
        public IReadOnlyList<LanListing> Poll()
        {
            using var browser = handle.Enter();
            listings.Clear();
            nuint count = lstep_browser_poll(browser);
            for (nuint i = 0; i < count; i++)
                listings.Add(new LanListing(*lstep_browser_match(browser, i), interner));
            return listings;
        }

        /// <summary>Stops looking.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>A match on the local network. The game may keep it.</summary>
    public readonly struct LanListing
    {
        private readonly lstep_listing raw;

        internal unsafe LanListing(lstep_listing raw, Interner interner)
        {
            this.raw = raw;
            Name = interner.Text(raw.name);
            Game = interner.Text(raw.game);
            Address = interner.Text(raw.address);
        }

        /// <summary>The match's name.</summary>
        public string Name { get; }

        /// <summary>The game's name and version.</summary>
        public string Game { get; }

        /// <summary>The address to give to <see cref="Session.Join(string)"/>.</summary>
        public string Address { get; }

        /// <summary>The match's ID.</summary>
        public ulong MatchId => raw.match_id;

        /// <summary>How many peers it has.</summary>
        public int PeerCount => (int)raw.peer_count;

        /// <summary>How many sides can be claimed.</summary>
        public int FreeSides => (int)raw.free_sides;

        /// <summary>Whether it has left the lobby.</summary>
        public bool HasStarted => raw.started != 0;

        /// <summary>Whether it has a password.</summary>
        public bool NeedsPassword => raw.needs_password != 0;

        /// <summary>Whether a new player can join only by its invite code.</summary>
        public bool NeedsInvite => raw.needs_invite != 0;

        /// <summary>Whether it speaks this library's protocol version.</summary>
        public bool IsCompatible => raw.compatible != 0;
    }
}

using System;
using System.Globalization;
using Lockstep;

namespace Bombs
{
    internal sealed class Options
    {
        public const string Usage = @"Bombs: blow up the drones and the other players.

--join ADDRESS|CODE         join a match; without it, host one
--rendezvous KEY@HOST:PORT  the service that gives and takes invite codes
--port N, --bind ADDRESS    where to listen; by default any free port of every address
--delay MS, --loss PERCENT  simulate a bad network
--bot TURNS                 play that many turns with no screen, and print hashes";

        public Options(string[] arguments)
        {
            for (int i = 0; i < arguments.Length; i += 2)
            {
                string flag = arguments[i];
                string Value() => i + 1 < arguments.Length
                    ? arguments[i + 1]
                    : throw new FormatException($"{flag} needs a value.");
                uint Number() =>
                    uint.TryParse(Value(), NumberStyles.None, null, out uint n) && n <= int.MaxValue
                        ? n
                        : throw new FormatException($"{flag} needs a number, not {Value()}.");
                Action set = flag switch
                {
                    "--join" => () => Join = Value(),
                    "--rendezvous" => () => Config.Rendezvous = Value(),
                    "--port" => () => Config.Port = (int)Number(),
                    "--bind" => () => Config.BindAddress = Value(),
                    "--delay" => () => Config.SimulatedDelayMs = Number(),
                    "--loss" => () => Config.SimulatedLossPercent = Number(),
                    "--bot" => () => BotTurns = Number(),
                    _ => throw new FormatException($"There is no flag {flag}."),
                };
                set();
            }
        }

        public SessionConfig Config { get; } = new SessionConfig { SnapshotTurns = 60 };

        public string? Join { get; private set; }

        public uint? BotTurns { get; private set; }
    }
}

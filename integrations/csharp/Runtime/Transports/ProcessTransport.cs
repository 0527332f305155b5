using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;

namespace Alibi
{
    /// <summary>Starts <c>alibi serve</c>, and speaks to it over pipes. The server ends when the game does.</summary>
    internal sealed class ProcessTransport : StreamTransport
    {
        private const int ExitMilliseconds = 2000, MostComplaintCharacters = 2000;

        private readonly Process process = new Process();
        private volatile string complaints = "";

        public int ProcessId { get; }

        public ProcessTransport(string program)
        {
            bool isScript = program.EndsWith(".cjs", StringComparison.Ordinal) || program.EndsWith(".js", StringComparison.Ordinal);
            process.StartInfo = new ProcessStartInfo(isScript ? "node" : program, isScript ? $"\"{program}\" serve" : "serve")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            process.ErrorDataReceived += (_, line) =>
            {
                if (line.Data != null && complaints.Length < MostComplaintCharacters) complaints += "\n" + line.Data;
            };
            try
            {
                process.Start();
            }
            catch (Exception cause) when (cause is Win32Exception || cause is NotSupportedException || cause is InvalidOperationException)
            {
                process.Dispose();
                throw new AlibiConnectionException($"\"{process.StartInfo.FileName}\" could not be started: {cause.Message}", cause);
            }
            process.BeginErrorReadLine();
            (ProcessId, Requests, Replies) = (process.Id, process.StandardInput.BaseStream, process.StandardOutput.BaseStream);
        }

        protected override string DescribeLoss()
        {
            string status = process.WaitForExit(ExitMilliseconds) ? $" with the status {process.ExitCode}" : "";
            return $"the Alibi server has ended{status}; start another, and open the last save{complaints}";
        }

        public override void Dispose()
        {
            try
            {
                Requests.Dispose();
            }
            catch (IOException)
            {
                // The server has ended already.
            }
            if (!process.WaitForExit(ExitMilliseconds)) process.Kill();
            Replies.Dispose();
            process.Dispose();
        }
    }
}

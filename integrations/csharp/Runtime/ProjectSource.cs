using System;
using System.Collections.Generic;

namespace Alibi
{
    /// <summary>Where a project comes from. A string converts to this, as the path of the project's folder.</summary>
    public sealed class ProjectSource
    {
        private string path;
        private IReadOnlyDictionary<string, byte[]> files;

        /// <summary>
        /// A project that lies in the game's own archive. Give alibi.json and each file that it names, except the 3D
        /// models, by their paths within the project.
        /// </summary>
        public static ProjectSource FromFiles(IReadOnlyDictionary<string, byte[]> files) => new ProjectSource { files = files };

        public static implicit operator ProjectSource(string path) => new ProjectSource { path = path };

        internal void WriteMembers(JsonWriter w)
        {
            if (files == null)
            {
                w.Key("path");
                w.Write(path);
                return;
            }
            w.Key("files");
            w.BeginObject();
            foreach (var file in files)
            {
                w.Key(file.Key);
                w.BeginObject();
                w.Key("base64");
                w.Write(Convert.ToBase64String(file.Value));
                w.EndObject();
            }
            w.EndObject();
        }
    }
}

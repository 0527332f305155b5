// Stands in for the few parts of Unity that AlibiRunner uses, so that it is compiled and run against the package.
namespace UnityEngine;

public class MonoBehaviour
{
    public bool enabled = true;
}

public class TooltipAttribute : Attribute
{
    public TooltipAttribute(string text) { }
}

public struct Vector3
{
    public float x, y, z;
}

public class Transform
{
    public Vector3 position;
}

public static class Application
{
    public static string streamingAssetsPath => Environment.CurrentDirectory;
    public static string productName => "A game";
}

public static class Debug
{
    public static bool isDebugBuild => true;
}

public static class Time
{
    public static float deltaTime => 0.5f;
}

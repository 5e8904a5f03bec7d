namespace UnityEngine
{
    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
        public Bounds bounds => !enabled || !gameObject.activeInHierarchy ? new Bounds { center = transform.position }
            : new Bounds { center = transform.position, size = Vector3.Scale(transform.lossyScale, new Vector3(1, this is CharacterController person ? person.height : 1, 1)) };
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;
    }

    public class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;

        public bool SimpleMove(Vector3 speed)
        {
            transform.position += speed * Time.deltaTime;
            return true;
        }
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }
}

// A curtain that ripples, and is gathered up towards its top edge and let down again. Its mesh is a flat plane 10 units wide.
Shader "Seeway Samples/Curtain"
{
    SubShader
    {
        Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
        Cull Off

        Pass
        {
            CGPROGRAM
            #pragma vertex Lift
            #pragma fragment Shade
            #include "UnityCG.cginc"

            struct Cloth
            {
                float4 position : SV_POSITION;
                float fold : TEXCOORD0;
            };

            Cloth Lift(float4 vertex : POSITION)
            {
                Cloth cloth;
                cloth.fold = sin(2 * vertex.x + 3 * _Time.y);
                vertex.y += 0.4 * cloth.fold;
                vertex.z = lerp(vertex.z, 5, 0.4 + 0.4 * sin(_Time.y));
                cloth.position = UnityObjectToClipPos(vertex.xyz);
                return cloth;
            }

            float4 Shade(Cloth cloth) : SV_Target
            {
                return float4(0.6 + 0.2 * cloth.fold, 0.1, 0.15, 1);
            }
            ENDCG
        }
    }
}

#ifdef MASK
in vec2 v_Uv;
in float v_Alpha;

uniform sampler2D u_Maps[1];
uniform float u_Cutoff;
#endif

void main() {
#ifdef MASK
    if (v_Alpha * texture(u_Maps[0], v_Uv).a < u_Cutoff) discard;
#endif
}

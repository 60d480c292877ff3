uniform sampler2D surface;
in vec3 shade;
in vec2 uv;
out vec4 pixel;

void main()
{
    vec4 texel = texture(surface, uv);
#ifdef CUT_OUT
    if (texel.a < 0.5)
        discard;
#endif
    pixel = vec4(texel.rgb * shade, 1.0);
}

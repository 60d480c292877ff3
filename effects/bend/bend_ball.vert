uniform vec3 ball_center;
uniform float ball_radius;
uniform mat3 ball_axes;
in vec3 position, color;
out vec3 paint, outward;

void main()
{
    outward = ball_axes * position;
    gl_Position = modelViewProjection * vec4(ball_center + ball_radius * outward, 1.0);
    paint = color;
}

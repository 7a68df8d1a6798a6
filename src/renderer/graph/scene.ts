import Graph from 'graphology';
import Sigma from 'sigma';
import { createEdgeArrowProgram } from 'sigma/rendering';
import { animateNodes } from 'sigma/utils';
import type { GraphView } from '../../shared/graph-view.ts';
import { blend } from './appearance.ts';
import { BOX, type Point } from './layout.ts';
import { reachOf } from './marks.ts';
import { drawOverlay, type DrawnArrow, type DrawnLabel } from './overlay.ts';
import type { Positions } from './placer.ts';
import { styleGraph, type Style, type Styled } from './styling.ts';

export interface Target {
  kind: 'node' | 'edge';
  id: string;
}

export interface SceneEvents {
  hover(target: Target | null, at: Point): void;
  /** Null for the background. */
  click(target: Target | null): void;
  doubleClick(node: string): void;
  menu(node: string, at: Point): void;
  drop(node: string, position: Point): void;
  /** The graphics card took its context back. */
  lost(): void;
}

const MOVE_MS = 350;
const DRAG_PIXELS = 4;
/** Room at each side for the labels of the outermost nodes. */
const MARGIN = 20;
const ARROWHEAD = { lengthToThicknessRatio: 3.4, widenessToThicknessRatio: 3 };
const ARROW = createEdgeArrowProgram(ARROWHEAD);
/** A sweep's many faint arrows give way to labels, as plain ones do. */
const THIN_EDGE = 2;
const INVISIBLE = '#00000000';

/** Sigma draws edges and dots, and tells what is under the pointer. Marks and labels go on a canvas above it. */
export class Scene {
  isLost = false;
  private readonly graph = new Graph({ type: 'directed' });
  private readonly sigma: Sigma;
  private readonly container = document.createElement('div');
  private readonly overlay = document.createElement('canvas');
  private events: SceneEvents | undefined;
  private view: GraphView | undefined;
  private style: Style | undefined;
  private styled: Styled = { nodes: new Map(), edges: new Map() };
  /** Widens or narrows the layout to the shape of the stage. */
  private stretch = 1;
  private stopMoving: (() => void) | undefined;

  constructor() {
    this.overlay.className = 'marks';
    this.sigma = new Sigma(this.graph, this.container, {
      allowInvalidContainer: true,
      renderLabels: false,
      defaultDrawNodeHover: () => {},
      enableEdgeEvents: true,
      enableCameraRotation: false,
      zIndex: true,
      stagePadding: 42,
      minEdgeThickness: 1.2,
      minCameraRatio: 0.03,
      maxCameraRatio: 2,
      zoomToSizeRatioFunction: (ratio) => ratio ** 0.35,
      edgeProgramClasses: { flow: ARROW, attack: ARROW },
      nodeReducer: (id, { x, y }) => {
        const node = this.styled.nodes.get(id);
        if (!node || !this.style) return { x, y, hidden: true };
        const color = node.isDot
          ? blend(node.mark.colour, this.style.palette.surface, node.dimmed ? 0.18 : 1)
          : INVISIBLE;
        return { x, y, color, size: node.isDot ? node.radius : reachOf(node.mark, node.radius) + 1 };
      },
      edgeReducer: (id) => {
        const edge = this.styled.edges.get(id);
        if (!edge) return { hidden: true };
        return {
          size: edge.size,
          color: edge.colour,
          hidden: edge.hidden,
          zIndex: edge.layer,
          type: edge.kind,
        };
      },
    });

    this.sigma.on('afterRender', () => this.drawOverlay());
    this.listen();
  }

  attach(stage: HTMLElement, events: SceneEvents): void {
    stage.append(this.container, this.overlay);
    this.events = events;
  }

  /** Leaves it empty, for the next stage. */
  detach(): void {
    this.stopMoving?.();
    this.events = this.view = this.style = undefined;
    this.graph.clear();
    this.sigma.getCamera().setState({ x: 0.5, y: 0.5, ratio: 1 });
    this.container.remove();
    this.overlay.remove();
  }

  /** Nodes that were there, and those that come out of a group, glide to their places. */
  show(view: GraphView, positions: Positions, style: Style): void {
    this.stopMoving?.();
    this.sigma.resize();
    const { width, height } = this.sigma.getDimensions();
    const stretch = Math.max(0.6, Math.min((width - 2 * MARGIN) / height / BOX.width || 1, 1.4));
    const isSameStage = stretch === this.stretch;
    this.stretch = stretch;
    // A fixed frame, or dragging a node outwards would rescale all the others.
    this.sigma.setCustomBBox({ x: [0, BOX.width * stretch], y: [0, BOX.height] });
    const onStage = ({ x, y }: Point): Point => ({ x: x * stretch, y });
    const before = new Map(this.graph.mapNodes((id, { x, y }) => [id, { x, y }] as const));
    const targets = Object.fromEntries(
      view.nodes.map(({ id }) => [id, { ...onStage(style.pinned[id] ?? positions.get(id)!) }]),
    );
    const glides =
      isSameStage &&
      before.size > 0 &&
      view.nodes.length < 600 &&
      !matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.graph.clear();
    for (const { id, parent } of view.nodes) {
      this.graph.addNode(id, { ...((glides && (before.get(id) ?? before.get(parent ?? ''))) || targets[id]) });
    }
    for (const { id, source, target } of view.edges) this.graph.addEdgeWithKey(id, source, target);
    this.view = view;
    this.restyle(style);
    if (glides) this.stopMoving = animateNodes(this.graph, targets, { duration: MOVE_MS, easing: 'quadraticInOut' });
  }

  fitsStage(): boolean {
    const { width, height } = this.sigma.getDimensions();
    return width === this.container.offsetWidth && height === this.container.offsetHeight;
  }

  restyle(style: Style): void {
    if (!this.view) return;
    const { width, height } = this.sigma.getDimensions();

    this.style = style;
    this.styled = styleGraph(this.view, style, width * height);
    this.sigma.refresh({ schedule: true });
  }

  zoom(factor: number): void {
    void this.sigma.getCamera().animatedZoom({ factor, duration: 150 });
  }

  fit(): void {
    void this.sigma.getCamera().animatedReset({ duration: 200 });
  }

  /** Moves the camera only if the node is out of sight. */
  bringIntoView(id: string): void {
    const data = this.sigma.getNodeDisplayData(id);
    if (!data || this.sigma.getCamera().ratio >= 1) return;
    const [{ x, y }, { width, height }] = [this.sigma.framedGraphToViewport(data), this.sigma.getDimensions()];
    if (x < 0 || y < 0 || x > width || y > height)
      void this.sigma.getCamera().animate({ x: data.x, y: data.y }, { duration: 200 });
  }

  /** The stage as it is shown. */
  picture(): OffscreenCanvas {
    // WebGL keeps a frame only until it is on screen, so one is drawn and copied at once.
    this.sigma.refresh();
    const canvas = new OffscreenCanvas(this.overlay.width, this.overlay.height);
    const context = canvas.getContext('2d')!;
    context.fillStyle = this.style!.palette.surface;
    context.fillRect(0, 0, canvas.width, canvas.height);
    const { edges, nodes } = this.sigma.getCanvases();
    for (const layer of [edges, nodes, this.overlay]) context.drawImage(layer, 0, 0, canvas.width, canvas.height);
    return canvas;
  }

  destroy(): void {
    this.sigma.kill();
  }

  private drawOverlay(): void {
    const { sigma, graph, overlay, styled, style } = this;
    const size = sigma.getDimensions();
    // Setting the size also clears it.
    overlay.width = size.width * devicePixelRatio;
    overlay.height = size.height * devicePixelRatio;
    if (!style) return;
    const context = overlay.getContext('2d')!;
    context.scale(devicePixelRatio, devicePixelRatio);
    const at = (id: string): Point => sigma.graphToViewport(graph.getNodeAttributes(id) as Point);
    const nodes = [...styled.nodes]
      .filter(([id]) => graph.hasNode(id))
      .map(([id, node]) => ({ ...node, ...at(id), radius: sigma.scaleSize(node.radius) }));
    const labels = [...styled.edges].flatMap(([id, { label }]): DrawnLabel[] =>
      label && graph.hasEdge(id) ? [{ ...label, from: at(graph.source(id)), to: at(graph.target(id)) }] : [],
    );
    const arrows = [...styled.edges].flatMap(([id, { kind, hidden, size: thickness }]): DrawnArrow[] => {
      if (kind === 'line' || hidden || !graph.hasEdge(id)) return [];
      const scaled = sigma.scaleSize(thickness);
      return [
        {
          from: at(graph.source(id)),
          to: at(graph.target(id)),
          gap: sigma.scaleSize(sigma.getNodeDisplayData(graph.target(id))?.size),
          length: scaled * ARROWHEAD.lengthToThicknessRatio,
          width: scaled * ARROWHEAD.widenessToThicknessRatio,
          isAttack: kind === 'attack' && thickness > THIN_EDGE,
        },
      ];
    });
    drawOverlay(context, size, nodes, labels, arrows, style.palette);
  }

  private listen(): void {
    const { sigma, graph } = this;
    let drag: { node: string; start: Point; moved: boolean } | undefined;
    let wasDragged = false;
    const click = (target: Target | null): unknown => wasDragged || this.events?.click(target);

    const lose = (): void => {
      this.isLost = true;
      this.events?.lost();
    };
    this.container.addEventListener('webglcontextlost', lose, { capture: true });

    sigma.on('enterNode', ({ node, event }) => drag || this.events?.hover({ kind: 'node', id: node }, event));
    sigma.on('enterEdge', ({ edge, event }) => drag || this.events?.hover({ kind: 'edge', id: edge }, event));
    for (const name of ['leaveNode', 'leaveEdge', 'leaveStage'] as const)
      sigma.on(name, () => this.events?.hover(null, { x: 0, y: 0 }));
    sigma.on('clickNode', ({ node }) => click({ kind: 'node', id: node }));
    sigma.on('clickEdge', ({ edge }) => click({ kind: 'edge', id: edge }));
    sigma.on('clickStage', () => click(null));
    sigma.on('rightClickNode', ({ node, event }) => this.events?.menu(node, event));
    sigma.on('doubleClickNode', ({ node, event }) => {
      event.preventSigmaDefault();
      this.events?.doubleClick(node);
    });

    sigma.on('downStage', () => (wasDragged = false));
    sigma.on('downEdge', () => (wasDragged = false));
    sigma.on('downNode', ({ node, event }) => {
      wasDragged = false;
      if (!('button' in event.original && event.original.button))
        drag = { node, start: { x: event.x, y: event.y }, moved: false };
    });
    sigma.on('moveBody', ({ event }) => {
      if (!drag || !graph.hasNode(drag.node)) return;
      event.preventSigmaDefault();
      if (!drag.moved && Math.hypot(event.x - drag.start.x, event.y - drag.start.y) < DRAG_PIXELS) return;
      drag.moved = wasDragged = true;
      this.events?.hover(null, event);
      graph.mergeNodeAttributes(drag.node, sigma.viewportToGraph(event));
    });
    sigma.getMouseCaptor().on('mouseup', () => {
      if (drag?.moved && graph.hasNode(drag.node)) {
        const { x, y } = graph.getNodeAttributes(drag.node);
        this.events?.drop(drag.node, { x: x / this.stretch, y });
      }
      drag = undefined;
    });
  }
}

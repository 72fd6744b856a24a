/** Words of other languages that the reader looks for where they stand. To put them into English would make them claims. */

export const CUES = {
  vertex: "[结节顶]?点|城[市镇]|村庄|路口|房间|岛|牧场|星球|国家",
  edge: "(?<![左右上下两旁])边(?![界长形])|道路|条.{0,6}路|通道|相连|连接",
  /** What follows a name that is a vertex. */
  afterVertex: "为端点|两点|之间的(?:路径|距离)|的?路径",
  /** What a value means, if it is a vertex. */
  ofVertex: "[起终源汇]点|根[结节]点",
  bipartite: "二分图",
  coordinates: "坐标",
  tree: "树|[连联]通|任[意何一][^,]*(?:到达|可达|路径|相连)",
  /** An input with none of these holds no graph. */
  graph: "[边父儿孩度连路点根图序]|遍历",
  /** What follows is for the solver to bring about. */
  task: "使|任意|存在|求|选|输出",
  /** What a query asks of the moment at which it comes. */
  moment: "此时|当前|之前",
  /** A key with these does not list all of its symbols. */
  others: "数字|否则",
};

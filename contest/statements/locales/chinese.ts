/** Chinese, as Luogu and most other judges word it. */

import { COUNTS, EACH_TEST, LAYOUT, NOISE } from "./chinese-layout.js";
import { BOUNDS_AND_STRINGS, VALUES } from "./chinese-values.js";
import type { Locale, Phrases } from "./locale.js";

const TESTS = "(?:测试|评测|输入)?(?:数据点?|用例|点|样例)";
const HOLDS = "(?:中|点)?[,:]? ?(?:均|都)?(?:满足|保证|有)?";

/** Which of the tests a sentence is about. */
const SCOPES: Phrases = {
  [`${EACH_TEST}[的中,:]? ?(?:格式如下:|(?:包含|有|共)[两三]行,)? ?(?:第 ?[一1] ?行|(?:占|为|仅有?|包含|输入)?一行|首先|(?=输入|读入|包含)),?(?:[仅只]?(?:包含|包括|输入|读入|为|是|有))?`]:
    "The first line of each test case contains",
  [`^${EACH_TEST}(?:[中,]? ?(?:的?格式(?:如下|为))?:?$|[中的,](?= ?(?:第|接下)))`]: "",
  [`(?:对于?|在)?(?:所有的? ?)?(?:100 ?% ?的?|所有的?|全部的?|每组|任意)(?:(?<=^100 ?% ?)(?= ?[:,\\w])|(?!点)${TESTS}|测试点)(?!包|占)${HOLDS}`]:
    "For all tests,",
  [`^.*?([\\d.]+) ?% ?的?(?:${TESTS}|分|(?=:))${HOLDS}`]: "For $1% of the tests,",
  "^(?:对于)?测试点 ?\\d(?:[\\d ,-]|to)*(?:满足|保证)": "Subtask:",
  "子任务|特殊(?:性质|限制|条件)|^性质|测试点(?= ?\\d)|第 ?[\\d一二三四五] ?[类组档个](?=数据|测试|部分)|\\d+ ?(?:分(?![别钟])|pts)|[Ss]ub(?:task)?(?= ?#?\\d)":
    "Subtask",
  "^\\W*数据(?:范围|规模)[\\p{sc=Han}]{0,3}[】:]+(?=.)": "",
};

const JUDGING: Phrases = {
  时间限制: "time limit",
  "(?:内存|空间)限制": "memory limit",

  误差: "error",
  "(?:输出|给出|构造)(?:其中)?任意|任意输出|任意 ?(?:a|1)? ?[一种组个]+(?:即可|均可)|多[种组个]?(?:解|方案|答案)[^,]*,.*任":
    "print any",
  "[这本]?(?:题|是)+一道交互题": "This is an interactive problem",
};

const TASK = "(?:保证|[求使若称问则]|如果|要求|需要|希望|能否|是否|定义|满足|那么|方案|可以选)";
const ONE_WAY = "单向|有向|固定的?方向";
const GRAPH = "(?:简单|[无有]向|[连联]通|无环|带权|的|,| )";

/**
 * A story may tell what its graph is like in any sentence, and what follows "find" is the task. What is called "peculiar"
 * here is admitted as not stated.
 */
const STORY: Phrases = {
  "(?<=^给[定出你].*), ?(?:请你?|试|你需要|现在)?(?:求|问|输出|计算|判断|构造|找)(?!.*保证).*": "",
  "^(?!.*保证).*(?:一[棵颗]|给定).*二叉树.*": "Given is a binary tree",
  "^(?!.*保证).*(?:一[棵颗]|给定)[^,]*(?:仙人掌|基环树|基环森林|.*个叶|.*度数).*": "Given is a peculiar tree",
  "^(?!.*保证).*一[棵颗][^,]*树.*": "Given is a tree",
  "^(?!.*保证).*(?:给[定出你]|一[张个])[^,]*(?:, ?X ?条边)?[^,]*?(?:DAG|有向无环图).*":
    "Given is a directed acyclic graph",
  [`^(?!.*保证).*?(?:给[定出你]|一[张个]).*?(?<!${GRAPH})(${GRAPH}*(?:简单|[连联]通)${GRAPH}*)图.*`]:
    "Given is a $1 graph",
  "(?<=^Given is a.*)简单": "simple",
  "(?<=^Given is a.*)[连联]通": "connected",
  "(?<=^Given is a.*)(?:无向|带权|的|,)": "",
  "^(?!.*(?:保证|[求使若要]|如果)).*((?:没有|无|不存在|不含)(?:重边|自环)[^,]*).*": "保证$1",
  "^(?!.*(?:保证|[求使若要称选问]|如果|定义|满足|方案)).*(?:(?:两两|各|互)不(?:相同|相等|一样|同(?!构))|在[^,]{0,8}不同的?(?:位置|坐标)|(?:没有|不存在)(?:任何|任意)?两[^,]*(?:同一|相同)|唯一的[^,]*编号|两两互[质素]|至少有一个 ?\\d|个不同的正?整?数).*":
    "Given are peculiar values",
  [`^(?!.*${TASK}).*(?:(?:最多|至多)[只会]*(?:有|存在)一条[^,]{0,4}[路边道]|(?:没有|不会|不存在)[^,]*(?:多条|两条|自己|自身)).*`]:
    "Given is a peculiar graph",
  [`^(?!.*${TASK})(?=.*(?:${ONE_WAY}))(?=.*[都均总]).*(?:到达|可达|[连联]通).*`]:
    "Given is a peculiar directed graph",
  [`^(?!.*${TASK})(?=.*[都均总把]).*(?:任意|任何|每|所有的?)[两一]?.*(?:到达|可达|[连联]通|连接起来|行走).*`]:
    "保证图连通",
  [`^(?!.*${TASK}).*(?:[都总]能够?|总是?可以|一定[能可]).*到达.*`]: "Given is a peculiar graph",
  "[你您]可以认为": "可以认为",
  [`^(?!.*${TASK})(?:(?=.*(${ONE_WAY}))|).*(?:不会|没有|不存在|不含)(?:有|存在|形成|出现|构成)?(?:环|回路).*`]:
    "Given is an $1 acyclic graph",
  [`^(?!.*${TASK})(?:注:|假[设定]|已知|(?:我们|你)?可以认为)(.*(?:[大小少多]于|超过|不会|一定|至少|足够).*)`]:
    "保证$1",
  "^(?:(?![若当树图递]|如果|对于|操作|询问|排列|不同|不相|单调).)*, ?(?=(?:数据|题目)?保证)": "",
  "^给[定出你]": "Given",
};

const MARKS: Phrases = { "、": ",", "^[•·]|^ ?- ?(?=\\p{sc=Han})|\\*\\*": "" };
const PHRASES = [MARKS, NOISE, SCOPES, COUNTS, BOUNDS_AND_STRINGS, LAYOUT, VALUES, JUDGING];

export const chinese: Locale = {
  sign: /\p{sc=Han}/u,
  headings: {
    "sample input": /^(?:样例输入|输入样例|输入(?= ?#?\d))[ #\d]*$/,
    "sample output": /^(?:样例输出|输出样例|输出(?= ?#?\d))[ #\d]*$/,
    input: /^输入(?:格式|描述)?$/,
    output: /^输出(?:格式|描述)?$/,
    examples: /^(?:输入输出)?样例[ #\d]*$/,
    legend: /^(?:题目|问题)?(?:描述|背景)$/,
    constraints:
      /^(?:数据|评测用例)(?:范围|规模|约束|约定|限制)[\p{sc=Han}]{0,6}$|^(?:限制|约束)[\p{sc=Han}]{0,3}$/u,
    notes: /^(?:输入输出)?样例[ #\d]*的?(?:解释|说明)[ #\d]*$|^题目来源$/,
    hints: /^(?:提示|说明|说明\/提示|子任务)$/,
  },
  opensLimits: /^\W*(?:对于?)?\W*(?:100\W*的|所有的?|全部的?)(?:测试)?(?:数据|点)/,
  absentSample: /^\s*[请详参]?见.*(?:附件|文件|目录)/,
  boundary:
    /。|[;,.] ?(?=对于? ?(?:另外?|所有|全部|[\d.]+ ?%)|另有|(?<![=为] ?\d ?时?, ?)接下[来去]|(?<!行, ?)第 ?[二三四2-4] ?行|最后一行|每个(?:整数|数字?|元素))/,
  phrases: PHRASES,
  storyPhrases: [STORY, ...PHRASES],
};

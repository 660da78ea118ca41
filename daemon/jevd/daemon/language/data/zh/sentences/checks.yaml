statement:
- check: download
  needs: [a_file_name]
  say:
    '[一个]文件[{does}][被]下载[成功|完成]': 文件下载成功
    '[文件]{text:file}[文件][{does}](被下载|下载成功|下载完成)|[文件]{text:file}[文件]{does}下载': 文件“orders.csv”已下载
    '下载的文件(名|名称|的名称){is}{text:file}': 下载的文件名为“orders.csv”
    '下载的文件[{text:file}][的][内容][中|里][{does}](包含|含有){text}': 下载的文件包含“合计”
- check: url
  say:
    '[当前|目前][页面][的]<address>[中|里][{does}]{compares}{text}': 网址包含“orders”
    '[当前|目前][页面][的]<address>[{does}]以{text}{edge}': URL 以“/orders”结尾
- check: url
  match: equals
  say:
    '[当前|目前][页面][的]<address>{is}{text}': 网址为“/orders”
    '[<page>][{does}](跳转|导向|重定向)(到|至){address:path}': 页面跳转到 /orders
- check: title
  say:
    '(页面|网页|浏览器|视窗|窗口)[的]标题({is}|[{does}]显示[为]|[中][{does}]{compares}){text}': 页面标题为“订单”
- check: title
  or_heading: true
  say:
    '标题{is}{text}': 标题是“订单”
- check: showing
  say:
    '[<page>][{does}](<show>|弹出|跳出)[一个|任何]{part}': 页面弹出确认框
    '<who>[{does}]<see>[一个|任何]{part}': 我应该看到错误提示
    '{part}{shows}': 弹窗消失
- check: showing
  showing: dialog
  say:
    '<dialog>[{does}](打开|开启|弹出)': 对话框打开
- check: showing
  showing: dialog
  negated: true
  say:
    '<dialog>[{does}][被]关闭': 弹窗关闭
- check: column
  say:
    '[{remark}][{does}](按[照]|依[照]|以){thing:control}{sorting}[排(序|列)|显示]': 列表按价格降序排列
    '{thing:control}[{does}][按|为|是]{sorting}(排(序|列)|显示)': 价格列从低到高排列
- check: order
  needs: [plain_text]
  say:
    '{text}[{does}](排|显示|出现|位)(在|于){text:second}[的|之](前[面]|上(面|方))': “台灯”排在“地毯”前面
- check: order
  reversed: true
  needs: [plain_text]
  say:
    '{text}[{does}](排|显示|出现|位)(在|于){text:second}[的|之]后[面]': “地毯”排在“台灯”之后
- check: control
  needs: [a_control]
  say:
    '[<page>][{does}][总|一][共](<show>){amount}<unit>{thing:control}': 页面有4个删除按钮
- check: text
  needs: [plain_text]
  say:
    '[[在]{thing:in}<inside>|<page>][<should>][只|仅](<show>){amount}<unit>{quotation}[的][记录|数据|资料]': 列表中应该只有一条“台灯”记录
    '[<who>|<page>][{does}](<see>|显示|出现){quotation}{amount}次|{quotation}[<should>][只|仅](显示|出现)[了]{amount}次': 看到“台灯”两次
- {check: rows, bound: at_least, say: {'{thing:control}[<inside>][<should>]至少[<should>]<show>{number}<unit>[{noun:counted}]': 表格至少有6行}}
- {check: rows, bound: at_most, say: {'{thing:control}[<inside>][<should>](至多|最多)[<should>]<show>{number}<unit>[{noun:counted}]': 表格最多有6行}}
- check: rows
  say:
    '[<page>|<who>][{does}][总|一][共](<show>|<see>|剩[下|余]|共){amount}<unit>[{noun:counted}]': 共有4条数据
    '[在]{thing:control}[<inside>][{does}][总|一][共](<show>|<see>|剩[下|余]|共|返回){amount}<unit>[{noun:counted}]': 列表中有3行
    '[在]{thing:control}<inside>{amount}<unit>[{noun:counted}]': 列表中不少于3行
    '{thing:control}[中][的](行数|列数|条数|笔数|记录数){is}{amount}': 表格的行数为4
    '[{thing:control}中[的]]{noun:counted}(数量|总数){is}{amount}[<unit>]': 商品数量为4
- check: rows
  needs: [a_list]
  say:
    '{thing:control}{is}{amount}<unit>[{noun:counted}]': 搜索结果为1条
- check: rows
  number: 0
  needs: [a_list]
  say:
    '{thing:control}{is}空[的]': 列表为空
- check: screen
  say:
    '(<page>|<who>)[{does}][被]((跳转|导向|重定向|停留)(到|至|在)|导向|(跳转|跳|返|退)回[到]){thing:control}': 页面跳转到订单页
    '<page>[{does}](切换(到|至)|进入){thing:control}': 页面切换到订单页
    '[<who>][当前|目前][{does}](处于|位于|停留在){thing:control}': 当前位于订单页面
    '(当前|目前)(页面|画面){is}{thing:control}': 当前页面是订单页
- check: screen
  needs: [a_screen]
  say:
    '[<page>|<who>]{does}[被](进入|打开|开启|(跳转|跳|切换|转|导|回|来|返回)(到|至)|导向|重定向(到|至)|停留在|在){thing:control}': 应进入订单页面
    '[<page>|<who>][{does}](显示|<see>){thing:control}': 显示订单页面
    '<who>在{thing:control}': 我在订单页面
- check: label
  say:
    '{thing:control}[中][默认|预设|当前][{does}](选中|选择|选取)(的是|了|的值(为|是)|为){text}': 状态下拉框选中的是“全部”
    '{thing:control}[中](默认|预设|当前|{does})(选中|选择|选取){text}': 状态默认选中“全部”
- check: control
  say:
    '{thing:control}[默认|预设][{is}][{does}][被|呈[现]|显示为|有]{state}[的][状态]': “归档所选”按钮置灰
- check: control
  needs: [a_control]
  say:
    '[<page>|<who>][{does}](<show>|<see>)[一个]{state}[状态]的{thing:control}': 页面显示灰色的保存按钮
- check: control
  checked: true
  say:
    '{thing:control}开关[{is}][{does}]打开': 深色模式开关已打开
- check: control
  checked: false
  say:
    '{thing:control}开关[{is}][{does}]关闭': 深色模式开关已关闭
- check: label
  said_to: true
  say:
    '{thing:control}[中][的<value>]({is}空[的|白]|[{does}]被清空|{does}清空)': 名称输入框为空
    '{thing:control}[中|里][的][默认|预设]<value>({is}|[{does}]{compares}){text}': 名称的值为“台灯”
- check: control
  needs: [a_control]
  say:
    '{thing:control}{shows}': 保存按钮可见
    '[<page>|<who>][{does}](<show>|<see>){thing:control}': 页面显示保存按钮
    '[在]{place:in}[<inside>][{does}](<show>|<see>){thing:control}': 第一行有编辑按钮
- check: text
  needs: [a_place]
  say:
    '{thing:in}[的](标题|<value>)({is}|[{does}]<show>){quotation}': 弹窗标题为“确认”
- check: text
  needs: [a_record]
  say:
    '{thing:of_record}{shows}': 台灯那一行消失
    '{thing:of_record}[{does}](出现|显示|存在)(在|于){thing:in}[<inside>]': 该行不再出现在列表中
- check: text
  match: pattern
  say:
    '<page>[{does}][<show>](匹配|符合)[正则[表达式]]{text}[的<value>]': 页面匹配“订单 \d+”
- check: text
  say:
    '[<page>][{does}](给出|出现|显示|弹出|跳出){announcement}[为|是|显示][:]{quotation}': 弹出成功提示“已保存”
- check: text
  needs: [plain_text]
  say:
    '[<page>][{does}](<alerts>)[:]{seen}': 提示“保存成功”
    '(<page>|<who>)[{does}](<show>|<see>)[:]{seen}': 页面显示“保存成功”
    '[{does}](显示|展示|出现[了]|存在|<see>)[:]{seen}': 应该看到“台灯”
    '{does}包含{quotation}': 不应包含“台灯”
    '[<page>][的](顶|底)部[{does}](<show>|<alerts>)[:]{seen}': 底部应出现“已移除”提示
    '[<who>][{does}]在<page>[{does}](<show>|<see>){seen}': 我在页面上看到“台灯”
    '{seen}({shows}|[{does}](显示|出现|存在)(在|于)<page>)': “保存成功”出现
- check: text
  needs: [plain_text, a_place]
  say:
    '[<who>][{does}][在]{thing:in}[<inside>][{does}](<show>|<see>|<alerts>)[:]{seen}': 列表中存在“松木书架”
    '{seen}[{does}][显示|出现|存在](在|于){thing:in}[<inside>]': “台灯”出现在列表中
- check: text
  negated: true
  needs: [plain_text, a_place]
  say:
    '{seen}[已[经]|<should>][被]从{thing:in}[<inside>](消失|移除|删除)[了]': “台灯”从列表中消失
    '[在]{thing:in}[<inside>][已[经]|<should>][再也](找|看|查)不到{seen}[了]': 列表中找不到“台灯”
- check: text
  negated: true
  needs: [plain_text]
  say:
    '[<page>|<who>][已[经]|<should>][再也](找|看|查)不到{seen}[了]': 看不到“台灯”
- check: label
  say:
    '{thing:control}[中][{does}]{compares}{text}': 名称输入框包含“台灯”
    '{thing:control}[中][{does}]显示[为|的是|成]{text}': 总计显示4
- check: label
  say:
    '{thing:control}[默认|预设]{is}{text}': 橡木椅的价格为120.00

is:
- say:
    '[<now>](为|是|等于|处于|变[更](为|成)|更新为)[了]': 为
- said_to: true
  say:
    '[都|均](<should>|是否)[<now>](为|是|等于|处于|变[更](为|成)|更新为|改为|保持[为]|维持)': 应该是
- negated: true
  say:
    '不[再|应[该]](为|是|等于|处于)': 不是

does:
- say:
    '<now>|能[够]|可以': 已
- only: true
  say:
    '[<should>|<now>](只|仅)[会]': 只
- said_to: true
  say:
    '(<should>|是否|有没有)[<now>|能[够]|可以]': 应该
- negated: true
  say:
    '[<now>](不[再|会|能]|未|没[有]|无法)': 不再
- negated: true
  said_to: true
  say:
    '不(应[该|当]|该|得)[再]|应[该|当](不[再|会|能]|没[有]|无法|未)': 不应该

shows:
- say:
    '[{does}][被](显示|出现|存在|可见|展示)[出来|了]': 出现
- negated: true
  say:
    '[{does}][被](消失|隐藏|不见)[了]|{does}被(删除|移除)[了]': 消失

compares:
- {match: contains, say: {'包(含|括)|含有|带有': 包含}}
- {match: pattern, say: {'(匹配|符合)[正则[表达式]]': 匹配}}

edge:
- {match: starts, say: {开头: 开头}}
- {match: ends, say: {结尾: 结尾}}

state:
- {enabled: true, say: {'可[以](点击|点选|点|用|按|编辑)|高亮可点[击]': 可点击}}
- {enabled: false, say: {'<grey>[的][状态][且|并|而]<dead>|<grey>|<dead>': 置灰}}
- {checked: false, say: {'(未|没[有])[被](勾选|核取|打勾)': 未勾选}}
- {selected: false, say: {'未[被](选中|选取)': 未选中}}
- {checked: true, say: {'勾选|核取|打勾|勾上|开启|打开[的]状态|开着': 勾选}}
- {checked: false, say: {'(未|没[有])开启|关闭[的]状态|关着': 关闭状态}}
- {selected: true, say: {'选中|选取|高亮|激活|作用中': 选中}}
- {focused: true, say: {'(获得|取得)焦点|聚焦': 获得焦点}}

part:
- {showing: error, say: {'(错误|报错)[提示][信息|讯息|消息]': 错误提示}}
- {showing: status, say: {'成功(提示[信息|讯息]|信息|讯息|消息)': 成功提示}}
- {showing: busy, say: {'(加载|载入)(动画|图标|图示)': 加载动画}}
- {showing: dialog, say: {'[确认删除|删除确认|删除][的]<dialog>': 确认框}}

sorting:
- {sorted: ascending, say: {'升(序|幂)|递增|(从|由)(低到高|小到大)': 升序}}
- {sorted: descending, say: {'降(序|幂)|递减|倒序|(从|由)(高到低|大到小)': 从高到低}}

amount:
- say:
    '[恰好|正好]{number}': '3'
- {bound: at_least, say: {'(至少|不少于){number}': 至少3}}
- {bound: at_most, say: {'(至多|最多|不超过){number}': 最多3}}
- {bound: more_than, say: {'(超过|多于|大于){number}': 超过3}}
- {bound: fewer_than, say: {'(少于|小于){number}': 少于3}}

announcement:
- {in_a_dialog: true, say: {'<dialog>': 对话框}}
- {message: error, say: {'(错误|报错)[提示][信息|消息|讯息]': 错误提示}}
- {message: warning, say: {'警告[提示][信息|消息|讯息]': 警告}}
- {message: status, say: {'成功(提示[信息|消息|讯息]|信息|消息|讯息)': 成功提示}}

seen:
- say:
    '[一个|一条|一则][<look>]{announcement}[为|:]{quotation}': 错误提示“必填”
    '[一个|一条|一则]{quotation}[的][<look>]{announcement}': “必填”的错误提示
- say:
    '[一个|一条|一则][<look>][<message>|{noun:called}][为|:]{quotation}[的|这个|这][<look>][<message>|{noun:aside}|toast[提示]][了]': “请选择档案”讯息
- say:
    '{words_seen}[的](提示[信息|讯息]|讯息|字样)': 保存成功的提示
    '<message>:{words_seen}': 提示信息：保存成功
    '{words_seen}': 保存成功

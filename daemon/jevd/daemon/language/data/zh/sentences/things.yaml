# What a thing belongs to comes before it.
thing:
- say:
    '{head}': 保存按钮
    '[在]{thing:in}[<inside>]的{head}': 保温杯那一行的“删除”
    '[在]{thing:in}(中|里[面]|内|上){head}': 弹窗中确定按钮
    '{place:in}{head}': 第一行删除按钮
    '{quote_thing:in}{quote:name}[{kind}]': “台灯”“删除”按钮
    '{thing:beside}<beside>[的]{head}': 台灯右侧的删除按钮
    '{thing:under}(下(方|面)|底下|之下)[的]{head}': 表格下方的下一页
    '{thing:above}上(方|面)[的]{head}': 表格上方的导出
    '[{thing:in}[的]]{side}[的]{head}': 页面右上角的通知图标
    '{head}\({remark}\)': 通知图标（铃铛）
    '<onscreen>{thing}': 页面上显示的邀请码
    '{thing}(时|的时候|即可|吧|一下|一次|就好|就行)': “导出”即可
    '(弹出|出现|打开|跳出)的{thing}': 弹出的对话框
- kind: it
  say:
    '<it>': 该行

head:
- say:
    '{name}': 保存
    '<the>{name}': 这个按钮
    '{day:name}': 15号
    '[<the>][{order}][<look>]{name}{kind}': 第二个删除按钮
    '[<the>][{order}][<look>]{kind}': 第二个输入框
    '[{order}]{kind}[:]{quote:name}': 按钮“导出”
    '[{order}]<named>{name}的{kind}': 名为导出的按钮
    '{order}{name}': 第二个删除
    '<look>{quote:name}': 蓝色的“保存”
    '{name}(形状|样式|图案|造型)的{kind}': 铃铛形状的图标
    '{name}(那|这)(个|颗){kind}': 导出那个按钮
    '(用来|用于|可以){name}的{kind}': 用来导出的按钮
    '{quote:name}{noun:aside}{kind}': “更多”操作按钮
    '(\[{name}\]|《{name}》|〈{name}〉|\<{name}\>)[{kind}]': '[保存]按钮'
- is_doubtful: true
  needs: [foreign_name]
  say:
    '{kind}[:]{name}': 表头 Owner
- kind: screen
  say:
    '第{name}页': 第2页
- kind: textfield
  say:
    '{name}(搜索|搜寻)(框|栏)': 商品搜索框
- kind: row
  say:
    '{order}{noun}[<row>]': 第九个商品
    '({order}|{line})[记录|数据|资料]': 第一行
    '{line}{noun}': 第一行商品
    '{name}<row>': 保温杯那一行
    '{name}[这|那](两|三|四|几)(行|条|项)[记录|数据]': 保温杯两行
    '{name}{noun}<row>': 保温杯商品所在行
    '[{order}]{name:column}(为|是|等于|=){name}的([那|这][一](行|列|条|笔|项)[记录|数据|资料]|[<unit>]{noun})': 状态为草稿的那一行
    '[{order}](包含|含有|带有|有|显示){thing:holding}的([那|这][一](行|列|条|笔|项)|{noun})': 包含“台灯”的行
- kind: row
  noun_leads: true
  say:
    '{noun}{name}<row>': 订单 5002 那一行
- noun_leads: true
  say:
    '[<the>]{noun}[:]{name}': 用户 bob
- noun_is_sure: true
  say:
    '<named>{name}的[那|这][<unit>]{noun}': 名为 Support 的组
- say:
    '{name}[这个|那个|这笔|那笔|这条|那条|这位|那位]{noun}': Support 组
- noun: 记录
  say:
    '{name}的(信息|资讯|资料|详情|账号)': 张三的信息
- is_owned: true
  say:
    '{name}(的[那|这][<unit>]|(那|这)[一]<unit>){noun}': 张三的订单
- every: true
  say:
    '(所有|全部|两个|每[一]个)[的][{name}]{kind}': 两个密码输入框
- every: true
  kind: row
  say:
    '(所有|全部)[的][{noun}]': 所有商品
    '每[一]<unit>[{noun}]': 每一行
- {every: true, kind: row, nth: 0, say: {'前{number}(行|条|笔|项)[记录|数据]': 前两行}}
- {every: true, kind: row, nth: -1, say: {'[最]后{number}(行|条|笔|项)[记录|数据]': 最后三条记录}}
- kind: screen
  say:
    '<page>': 页面

order:
- say:
    '第{number:position}[<counter>]': 第三个
- from_the_end: true
  say:
    '倒数第{number:position}[<counter>]': 倒数第二个
- {nth: 0, say: {'首<counter>|最上(面|方)[的]': 首个}}
- {nth: -1, say: {'最(后|末)[一]<counter>|最下(面|方)[的]': 最后一个}}

# These count rows alone: the 删除 of 第一行 is not the first 删除, where that row has none.
line:
- say:
    '第{number:position}(行|列)': 第三行
- from_the_end: true
  say:
    '倒数第{number:position}(行|列)': 倒数第二行
- {nth: 0, say: {'首(行|列)': 首行}}
- {nth: -1, say: {'最(后|末)[一](行|列)': 最后一行}}

side:
- {side: top, say: {'[最](顶(部|端)|上(方|部))': 顶部}}
- {side: bottom, say: {'[最](底(部|端)|下(方|部))': 底部}}
- {side: left, say: {'[最]左(侧|边|方)': 左侧}}
- {side: right, say: {'[最]右(侧|边|方)': 右侧}}
- {side: top left, say: {'左上[角|方]': 左上角}}
- {side: top right, say: {'右上[角|方]': 右上角}}
- {side: bottom left, say: {'左下[角|方]': 左下角}}
- {side: bottom right, say: {'右下[角|方]': 右下角}}

kind:
- {kind: radio, say: {'单选(按钮|框|钮|项)|选项按钮': 单选按钮}}
- {kind: checkbox, say: {'(复选|勾选|多选|核取|选取)(框|方块)|开关[按钮]': 复选框}}
- {kind: box, say: {'框|方块': 框}}
- {kind: textarea, say: {'文本域|多行(文本|输入)框|文字区域|[富文本|代码]编辑器': 文本域}}
- {kind: control, say: {'控件|元素|元件|组件': 控件}}
- {kind: textfield, say: {'(输入|文本|文字|编辑)(框|栏[位]|方块|区)|栏[位]|字段|滑块|日期(框|选择器)': 输入框}}
- {kind: dropdown, say: {'下拉[式][选择][框|菜单|选单|列表|清单|选项]|选择(框|器)': 下拉选单}}
- {kind: button, say: {'按(钮|键)|钮|键': 按钮}}
- {kind: icon, say: {'[小]图(标|示)[按钮]|icon|头像': 图标}}
- {kind: link, say: {'[超](链接|连结|连接)': 链接}}
- {kind: tab, say: {'标签[页]|页签|选项卡|分页|索引标签|tab[页]': 标签页}}
- {kind: suggestion, say: {'[搜索]建议项|搜索建议|联想词': 建议项}}
- {kind: option, say: {'选项|(菜单|选单)项[目]|项|功能|入口': 菜单项}}
- {kind: menu, say: {'[子|下拉]菜单|选单|功能表': 菜单}}
- {kind: column, say: {'[[这|那]一]列[头|[的](标题|表头|列头|列名)]|栏[位][[的]标题]|表头': 表头}}
- {kind: section, say: {'区[域|块]|板块|模块|模组|部分|面板|分组|栏目': 区域}}
- {kind: screen, say: {'页[面]|界面|画面|介面': 页面}}
- {kind: list, say: {'列表|表格|清单|表|[目录]树|[搜索|搜寻|查询|筛选]结果[列表]': 列表}}
- {kind: form, say: {'表单': 表单}}
- {kind: dialog, say: {'<dialog>|窗口|视窗': 二次确认弹窗}}
- {kind: header, say: {'页(头|首|眉)|顶[部]栏|标题栏': 页头}}
- {kind: footer, say: {'页(脚|尾)': 页脚}}
- {kind: sidebar, say: {'[左|右]侧[边]栏|(左|右)(侧|边)[的]([抽屉](菜单|选单)|抽屉|导(航|览)|[导航|目录]树)[栏|列]|抽屉[菜单]': 侧边栏}}
- {kind: navigation, say: {'[底部[的]]导(航|览)[栏|列|条|菜单]|底[部]栏|底部[的](标签|菜单)栏|菜单栏|面包屑': 导航栏}}
- {kind: toolbar, say: {'(工具|操作)(栏|列)': 工具栏}}

text:
- empty: true
  say:
    '空[白|值]': 空
- is_a_variable: true
  say:
    '(变量|变数){name:recalls}[的值]': 变量 sku
- say:
    '它|其|(该|此|这个)(值|内容)': 它
    '[刚[才|刚]|之前|上一步|先前|前面][所](复制|拷贝|记住|记下|记录|保存|储存|获取|取得|提取|撷取)[到|下]的[{name:recalls}]': 复制的内容
    '(该|此|这个|这组|这串){noun:recalls}': 该编号
- say:
    '[:]{quotation}': “张三”
    '(<value>|关键(字|词)|数字|字符串|字串)[为|:]{quotation}': 关键字“台灯”
    '{noun}[为|:]{quotation}': 邀请码“K1”
- say:
    '(关键(字|词)|数字)[:]{words}': 关键词 台灯
- say:
    '{words}': 玻璃花瓶
